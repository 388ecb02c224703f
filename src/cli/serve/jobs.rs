//! Runs searches beside the server, a limited number at once, for as long as someone listens.

use std::convert::Infallible;
use std::sync::Arc;
use std::task::Poll;

use axum::body::Body;
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use futures_util::stream;
use plywood::page::{Allowance, Query, Route};
use plywood::{Signals, Watch};
use plywood_core::threads::STACK_BYTES;
use thread_priority::{ThreadPriority, ThreadPriorityValue};
use tokio::sync::{Semaphore, mpsc};

use super::refusal::{Refusal, json_line};

const MOST_SEARCHES: usize = 64;
/// The hash of a search that runs alone.
const LONE_HASH_MIB: usize = 32;

/// A line of JSON.
type Answer = Result<String, Refusal>;

#[derive(Clone)]
pub struct Jobs {
    places: Arc<Semaphore>,
    threads: usize,
}

/// The listener's end of a search. A closed connection drops it, which stops the search.
pub struct Running {
    answers: mpsc::Receiver<Answer>,
    stop: StopOnDrop,
}

struct StopOnDrop(Arc<Signals>);

impl Drop for StopOnDrop {
    fn drop(&mut self) {
        self.0.stop();
    }
}

impl Jobs {
    pub fn new(threads: usize) -> Self {
        Self { places: Arc::new(Semaphore::new(MOST_SEARCHES)), threads }
    }

    pub fn running(&self) -> usize {
        MOST_SEARCHES - self.places.available_permits()
    }

    pub fn start(&self, route: Route, query: Query) -> Result<Running, Refusal> {
        let busy = |cause| Refusal::new(StatusCode::SERVICE_UNAVAILABLE, cause);
        let all = Allowance { threads: self.threads, hash: LONE_HASH_MIB };
        let allowance = if self.running() == 0 { all } else { Allowance::default() };
        let place = Arc::clone(&self.places).try_acquire_owned().map_err(|_| {
            busy(format!("{MOST_SEARCHES} searches are running, the most at once; try again soon"))
        })?;
        let (signals, (news, answers)) = (Arc::new(Signals::new()), mpsc::channel(32));
        let stop = StopOnDrop(Arc::clone(&signals));
        let work = move || {
            give_way();
            // A listener that lags behind misses some progress.
            let mut tell = |line| _ = news.try_send(Ok(line));
            let answer = route.answer(&query, allowance, Watch::new(&signals).telling(&mut tell));
            drop(place);
            let _ = news.blocking_send(answer.map_err(Refusal::from));
        };
        let started = std::thread::Builder::new().stack_size(STACK_BYTES).spawn(work);
        started.map_err(|cause| busy(format!("cannot start a search: {cause}")))?;
        Ok(Running { answers, stop })
    }
}

/// Lets the board answer first, however many searches run. Where the system refuses, all are equal.
fn give_way() {
    /// Of 0 to 99. Far lower, and any other busy program would starve the search.
    const BELOW_NORMAL: u8 = 35;
    let priority = ThreadPriorityValue::try_from(BELOW_NORMAL).map(ThreadPriority::Crossplatform);
    let _ = priority.map(ThreadPriority::set_for_current);
}

impl Running {
    pub async fn last(mut self) -> Result<Response, Refusal> {
        let mut last = Err(Refusal::unfinished());
        while let Some(answer) = self.answers.recv().await {
            last = answer;
        }
        Ok(json_line(last?))
    }

    /// The status waits for the first answer, so that bad input still gets its own.
    pub async fn stream(mut self) -> Result<Response, Refusal> {
        let mut first = Some(self.answers.recv().await.ok_or_else(Refusal::unfinished)??);
        let Self { mut answers, stop } = self;
        let lines = stream::poll_fn(move |context| {
            let _lives_as_long_as_the_stream = &stop;
            let next = first
                .take()
                .map_or_else(|| answers.poll_recv(context), |line| Poll::Ready(Some(Ok(line))));
            let as_line = |answer: Answer| answer.unwrap_or_else(|refusal| refusal.body()) + "\n";
            next.map(|answer| answer.map(as_line).map(Ok::<_, Infallible>))
        });
        let kind = [(header::CONTENT_TYPE, "application/x-ndjson")];
        Ok((kind, Body::from_stream(lines)).into_response())
    }
}
