//! Runs searches beside the server, a limited number at once, for as long as someone listens.

use std::convert::Infallible;
use std::sync::Arc;

use axum::body::Body;
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use plywood_core::threads::STACK_BYTES;
use plywood_core::{EngineOptions, Signals};
use serde_json::Value;
use thread_priority::ThreadPriority;
use tokio::sync::{Semaphore, mpsc};
use tokio_stream::StreamExt;
use tokio_stream::wrappers::ReceiverStream;

use super::query::Query;
use super::refusal::{self, Answer, Refusal};

const MOST_SEARCHES: usize = 64;
/// The hash of a search that runs alone, and that of each further one.
const HASH_MIB: [usize; 2] = [32, 4];

/// A route that may take long.
pub type Search = fn(&Query, &Job) -> Answer;

pub struct Jobs {
    places: Arc<Semaphore>,
    threads: usize,
}

/// What a search works with.
pub struct Job {
    pub signals: Arc<Signals>,
    pub options: EngineOptions,
    news: mpsc::Sender<Answer>,
    /// Those of the request, which go with every line.
    warnings: Vec<String>,
}

impl Job {
    /// Tells of progress, unless the listener lags behind.
    pub fn tell(&self, news: Value) {
        let _ = self.news.try_send(Ok(refusal::with_warnings(news, &self.warnings)));
    }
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

    pub fn start(&self, search: Search, query: Query) -> Result<Running, Refusal> {
        let busy = |cause| Refusal::new(StatusCode::SERVICE_UNAVAILABLE, cause);
        let (is_alone, mut options) = (self.running() == 0, EngineOptions::default());
        let place = Arc::clone(&self.places).try_acquire_owned().map_err(|_| {
            busy(format!("{MOST_SEARCHES} searches are running, the most at once; try again soon"))
        })?;
        options.threads = if is_alone { self.threads } else { 1 };
        options.hash_mib = HASH_MIB[usize::from(!is_alone)];
        let (signals, (news, answers)) = (Arc::new(Signals::new()), mpsc::channel(32));
        let stop = StopOnDrop(Arc::clone(&signals));
        let work = move || {
            give_way();
            let job = Job { signals, options, news, warnings: query.warnings() };
            let answer =
                search(&query, &job).map(|last| refusal::with_warnings(last, &job.warnings));
            drop(place);
            let _ = job.news.blocking_send(answer);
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
    let _ = ThreadPriority::try_from(BELOW_NORMAL).map(ThreadPriority::set_for_current);
}

impl Running {
    pub async fn last(mut self) -> Result<Response, Refusal> {
        let mut last = Err(Refusal::unfinished());
        while let Some(answer) = self.answers.recv().await {
            last = answer;
        }
        Ok(refusal::json(&last?))
    }

    /// The status waits for the first answer, so that bad input still gets its own.
    pub async fn stream(mut self) -> Result<Response, Refusal> {
        let first = self.answers.recv().await.ok_or_else(Refusal::unfinished)??;
        let Self { answers, stop } = self;
        let lines = tokio_stream::once(Ok(first)).chain(ReceiverStream::new(answers));
        let lines = lines.map(move |answer| {
            let _lives_as_long_as_the_stream = &stop;
            Ok::<_, Infallible>(format!("{}\n", answer.unwrap_or_else(|refusal| refusal.body())))
        });
        let kind = [(header::CONTENT_TYPE, "application/x-ndjson")];
        Ok((kind, Body::from_stream(lines)).into_response())
    }
}
