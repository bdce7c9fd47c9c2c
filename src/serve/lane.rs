//! Where requests wait for the engine. Each lane has threads of its own, which the system shares
//! out, so that a long request slows a short one down but does not stand in its way.

use std::num::{NonZeroU16, NonZeroUsize};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::mpsc::{Receiver, SyncSender, sync_channel};
use std::sync::{Arc, Mutex, PoisonError};

use rayon::ThreadPoolBuildError;
use tokio::sync::oneshot;

use super::Settings;
use super::body::{Load, SHORT_BYTES};
use super::fault::{Fault, Kind};
use crate::pairs::Pair;
use crate::{Engine, Error, Verdict, thread_pool};

const MEDIUM_BYTES: usize = 1 << 20;
/// Requests that are waiting are checked together up to this size, which fills the parser's batches.
const GATHERED_BYTES: usize = 2 * SHORT_BYTES;

type Checked = Vec<Result<Verdict, Error>>;
type Check = Arc<dyn Fn(&[Pair]) -> Checked + Send + Sync>;

pub struct Lanes {
    short: Lane,
    medium: Lane,
    long: Lane,
    pub search: Lane,
}

impl Lanes {
    pub fn start(engine: &Arc<Engine>, settings: &Settings) -> Result<Lanes, ThreadPoolBuildError> {
        let engine = engine.clone();
        let check: Check = Arc::new(move |pairs| engine.check_all(pairs));
        let lane = |workers, threads| Lane::start(workers, threads, settings.queue, &check);
        let cores = settings.threads.map(NonZeroUsize::from);
        let cores = cores.or(std::thread::available_parallelism().ok()).map_or(1, usize::from);
        Ok(Lanes {
            short: lane(cores, Some(NonZeroU16::MIN))?,
            medium: lane(2, settings.threads)?,
            long: lane(1, settings.threads)?,
            search: lane(2, settings.threads)?,
        })
    }

    /// The lane for a request of this size.
    pub fn of(&self, load: &Load) -> &Lane {
        match load.bytes {
            bytes if bytes <= SHORT_BYTES => &self.short,
            bytes if bytes <= MEDIUM_BYTES => &self.medium,
            _ => &self.long,
        }
    }
}

/// A bounded queue, and the workers that empty it.
pub struct Lane(SyncSender<Job>);

/// Work that panics drops its sender, and that is how its client hears of it.
enum Job {
    Pairs(Vec<Pair>, Client),
    Other(Box<dyn FnOnce() + Send>),
}

struct Client {
    reply: oneshot::Sender<Checked>,
    load: Load,
}

impl Lane {
    fn start(
        workers: usize,
        threads: Option<NonZeroU16>,
        queue: NonZeroU16,
        check: &Check,
    ) -> Result<Lane, ThreadPoolBuildError> {
        let (sender, jobs) = sync_channel(queue.get().into());
        let jobs = Arc::new(Mutex::new(jobs));
        for _ in 0..workers {
            let (jobs, check) = (jobs.clone(), check.clone());
            thread_pool(threads)?.spawn(move || while work(&jobs, &check).is_some() {});
        }
        Ok(Lane(sender))
    }

    /// Judges pairs, perhaps together with those of other requests.
    pub async fn check(&self, pairs: Vec<Pair>, load: Load) -> Result<Checked, Fault> {
        let (reply, answer) = oneshot::channel();
        self.enter(Job::Pairs(pairs, Client { reply, load }))?;
        answer.await.map_err(|_| Fault::bug())
    }

    /// Runs other work, unless its client has gone by then.
    pub async fn run<T: Send + 'static>(
        &self,
        load: Load,
        task: impl FnOnce() -> Result<T, Fault> + Send + 'static,
    ) -> Result<T, Fault> {
        let (reply, answer) = oneshot::channel();
        self.enter(Job::Other(Box::new(move || {
            if !reply.is_closed() {
                let _ = reply.send(task());
            }
            drop(load);
        })))?;
        answer.await.map_err(|_| Fault::bug())?
    }

    fn enter(&self, job: Job) -> Result<(), Fault> {
        self.0.try_send(job).map_err(|_| Kind::Overloaded.because("too many requests are waiting"))
    }
}

/// Waits for a job, and does it with those that have arrived meanwhile; it never waits for more.
fn work(jobs: &Mutex<Receiver<Job>>, check: &Check) -> Option<()> {
    let (mut pairs, mut clients, mut bytes, mut other) = (Vec::new(), Vec::new(), 0, None);
    let jobs = jobs.lock().unwrap_or_else(PoisonError::into_inner);
    for job in std::iter::once(jobs.recv().ok()?).chain(jobs.try_iter()) {
        match job {
            Job::Other(task) => other = Some(task),
            Job::Pairs(_, client) if client.reply.is_closed() => {}
            Job::Pairs(own, client) => {
                bytes += client.load.bytes;
                clients.push((own.len(), client));
                pairs.extend(own);
            }
        }
        if other.is_some() || bytes >= GATHERED_BYTES {
            break;
        }
    }
    drop(jobs);
    answer(&pairs, clients, check);
    let _ = other.map(|task| catch_unwind(AssertUnwindSafe(task)));
    Some(())
}

/// Gives each client the verdicts on its number of the pairs. After a panic each is tried alone,
/// so that only the one that caused it fails.
fn answer(mut pairs: &[Pair], clients: Vec<(usize, Client)>, check: &Check) {
    if clients.is_empty() {
        return;
    }
    match catch_unwind(AssertUnwindSafe(|| check(pairs).into_iter())) {
        Ok(mut verdicts) => {
            for (count, client) in clients {
                let _ = client.reply.send(verdicts.by_ref().take(count).collect());
            }
        }
        Err(_) if clients.len() == 1 => {}
        Err(_) => {
            for client in clients {
                let own = pairs.split_off(..client.0).unwrap_or_default();
                answer(own, vec![client], check);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use futures_util::FutureExt;

    use super::*;

    #[test]
    fn waiting_requests_are_gathered_and_only_their_own_faults_reach_them() {
        let batches = Arc::new(Mutex::new(Vec::new()));
        let seen = batches.clone();
        let check: Check = Arc::new(move |pairs| {
            let all: String = pairs.iter().map(|pair| pair.hypothesis.as_str()).collect();
            seen.lock().unwrap().push(all.clone());
            assert!(!all.contains('!'));
            let echo = |text: char| Err(Error::Rule { text: text.into(), cause: String::new() });
            all.chars().map(echo).collect()
        });
        let (sender, jobs) = sync_channel(4);
        let (lane, jobs) = (Lane(sender), Mutex::new(jobs));
        let send = |names: &str| {
            let pairs = names.chars().map(|name| Pair::new(Vec::new(), name.into())).collect();
            let mut answer = Box::pin(lane.check(pairs, Load::default()).map(|checked| {
                let checked = checked.map_err(|fault| fault.status.as_u16())?.into_iter();
                Ok(checked.map(|it| it.unwrap_err().to_string().remove(1)).collect::<String>())
            }));
            let at_once = (&mut answer).now_or_never();
            move || at_once.or_else(|| answer.now_or_never()).unwrap()
        };

        let [first, gone, bad, last, late] = ["ab", "c", "!", "d", "e"].map(send);
        drop(gone);
        work(&jobs, &check);
        let answers = [first(), bad(), last(), late()];
        assert_eq!(answers, [Ok("ab".into()), Err(500), Ok("d".into()), Err(429)]);

        let [first, last] = ["f", "gh"].map(send);
        let mut task = Box::pin(lane.run::<()>(Load::default(), || panic!()));
        assert!((&mut task).now_or_never().is_none());
        work(&jobs, &check);
        assert_eq!([first(), last()], [Ok("f".into()), Ok("gh".into())]);
        assert_eq!(task.now_or_never().unwrap().unwrap_err().status, 500);
        assert_eq!(*batches.lock().unwrap(), ["ab!d", "ab", "!", "d", "fgh"]);
    }
}
