//! Many jobs on all cores, with the results in order and only a few in memory at a time.

use std::collections::VecDeque;
use std::sync::Mutex;
use std::sync::mpsc::{self, SyncSender};
use std::thread;

use anyhow::{Context, Result};

use crate::host::interrupt;

/// How far each thread may run ahead of a slow job.
const WINDOW: usize = 128;

pub fn cores() -> usize {
    thread::available_parallelism().map_or(1, usize::from)
}

/// After Ctrl-C no further result is taken, so those that were are a whole prefix.
pub fn in_order<J: Send, R: Send>(
    mut jobs: impl Iterator<Item = J>,
    threads: usize,
    work: impl Fn(J) -> R + Sync,
    mut take: impl FnMut(R),
) -> Result<()> {
    let (queue, waiting) = mpsc::channel::<(J, SyncSender<R>)>();
    let waiting = Mutex::new(waiting);
    let next_job = || waiting.lock().ok()?.recv().ok();
    let worker = || {
        while let Some((job, reply)) = next_job() {
            // After Ctrl-C each job is dropped, so that nobody waits for its reply.
            if !interrupt::requested() {
                let _ = reply.send(work(job));
            }
        }
    };
    thread::scope(|scope| {
        let queue = queue;
        for _ in 0..threads {
            let thread = thread::Builder::new().spawn_scoped(scope, worker);
            thread.context("no hay memoria para tantos hilos")?;
        }
        let mut replies = VecDeque::new();
        loop {
            for job in jobs.by_ref().take(threads * WINDOW - replies.len()) {
                let (reply, receiver) = mpsc::sync_channel(1);
                let _ = queue.send((job, reply));
                replies.push_back(receiver);
            }
            match replies.pop_front().map(|receiver| receiver.recv()) {
                Some(Ok(result)) if !interrupt::requested() => take(result),
                _ => return Ok(()),
            }
        }
    })
}
