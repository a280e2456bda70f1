//! The tasks that run for as long as the server does.

use tokio::task::JoinSet;

/// Ends when one of the tasks panics. Without it the server would go on with old facts or an expiring certificate.
pub async fn first_panic(tasks: &mut JoinSet<()>) {
    while let Some(ended) = tasks.join_next().await {
        if ended.is_err_and(|error| error.is_panic()) {
            return;
        }
    }
    std::future::pending().await
}

#[cfg(test)]
mod tests {
    use futures_util::FutureExt;

    use super::*;

    #[tokio::test]
    async fn a_panic_is_noticed_and_a_plain_end_is_not() {
        let mut tasks = JoinSet::new();
        tasks.spawn(async {});
        tokio::task::yield_now().await;
        assert!(first_panic(&mut tasks).now_or_never().is_none() && tasks.is_empty());
        tasks.spawn(std::future::pending());
        tasks.spawn(async { panic!("a bug") });
        tokio::task::yield_now().await;
        assert!(first_panic(&mut tasks).now_or_never().is_some());
    }
}
