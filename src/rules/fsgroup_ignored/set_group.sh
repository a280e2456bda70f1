# shellcheck shell=sh disable=SC2016
# Gives each folder's files the group and modes that the kubelet gives for fsGroup.
group=$1
shift
apply() {
  # chgrp clears setuid and setgid on files, and the kubelet keeps them.
  find "$@" -type f ! -group "$group" \( -perm -4000 -o -perm -2000 \) -exec sh -c \
    'for file; do mode=$(stat -c %a "$file") && chgrp -h "$0" "$file" && chmod "$mode" "$file"; done' "$group" {} +
  find "$@" ! -group "$group" -exec chgrp -h "$group" {} +
  find "$@" ! -type l ! -type d ! -perm -660 -exec chmod ug+rw {} +
  find "$@" -type d ! -perm -2770 -exec chmod ug+rwx,g+s {} +
}
for root; do
  if [ -n "$(find "$root" -maxdepth 0 -group "$group" -perm -2770)" ]; then
    echo "$root is already right"
    continue
  fi
  echo "giving $root to group $group"
  # The root comes last, so that a walk that was cut short is made again.
  apply "$root" -mindepth 1 -xdev
  apply "$root" -maxdepth 0
done
# Like the kubelet, it logs what it cannot change and lets the pod start.
exit 0
