//! A job's dealings with the server: taking a batch, reporting its games, and letting it go.

use std::{sync::Arc, thread, time::Duration};

use async_nats::jetstream::{AckKind, Message, message::Acker};
use futures_util::StreamExt;
use hotbout_referee::Record;
use hotbout_sandbox::Stop;
use tokio::time::timeout;

use super::{
    TICK, WorkerContext,
    issuers::{Hold, HoldEnding, Offer},
};
use crate::{
    lab::CONSUMER,
    wire::{
        ATTEMPTS, Batch, BatchResults, Beacon, Mail, Receipt, Setback, {self},
    },
};

/// How long a job waits at one queue before it looks at the others.
const PULL: Duration = Duration::from_millis(500);
/// How long the server or an issuer may take to answer.
const ANSWER: Duration = Duration::from_secs(2);

/// A batch that is this job's for as long as the worker renews the claim.
pub struct Claim<'a> {
    context: &'a WorkerContext,
    /// The issuer's, at the time of the claim.
    pub beacon: Arc<Beacon>,
    number: u64,
    acker: Arc<Acker>,
    /// The games, or why they are not to be tried.
    pub batch: Result<Batch, Setback>,
}

impl<'a> Claim<'a> {
    /// The next batch of any issuer, unless none comes for a moment.
    pub fn next(context: &'a WorkerContext) -> Option<Claim<'a>> {
        let offers =
            if context.connection.is_up() { context.issuers().offers() } else { Vec::new() };
        let glances = offers.iter().filter(|_| offers.len() > 1).map(|offer| (offer, None));
        let likeliest = offers.iter().min_by_key(|offer| offer.beacon.open.is_empty());
        for (offer, wait) in glances.chain(likeliest.map(|offer| (offer, Some(PULL)))) {
            match context
                .runtime
                .block_on(async { timeout(PULL + ANSWER, pull(context, offer, wait)).await })
            {
                Ok(Ok(Some(message))) => return Claim::of(context, offer, message),
                Ok(Ok(None)) if wait.is_some() => return None,
                _ => {}
            }
        }
        thread::sleep(TICK / 2);
        None
    }

    fn of(context: &'a WorkerContext, offer: &Offer, message: Message) -> Option<Claim<'a>> {
        let number = message.subject.rsplit('.').next()?.parse().ok()?;
        // A worker that gives a batch back says so, and it is then queued as a new one.
        let batch = if message.info().ok()?.delivered > ATTEMPTS as i64 {
            Err(Setback::Lost)
        } else {
            wire::decode(&message.payload)
                .map_err(|error| Setback::Failed(format!("the batch is unreadable: {error}")))
        };
        let beacon = context.issuers().beacon(offer.beacon.issuer)?;
        let claim = Claim { context, beacon, number, acker: Arc::new(message.split().1), batch };
        if claim.beacon.wants(number) {
            return Some(claim);
        }
        claim.acknowledge(AckKind::Ack);
        None
    }

    /// Has the claim renewed from now on, and `stop` raised if the batch is withdrawn.
    pub fn hold(&self, stop: &Stop) {
        let issuer = self.beacon.issuer;
        let acker = self.acker.clone();
        self.context.issuers().hold(Hold { issuer, batch: self.number, acker, stop: stop.clone() });
    }

    fn is_wanted(&self) -> bool {
        self.context.issuers().beacon(self.beacon.issuer).is_some_and(|it| it.wants(self.number))
    }

    /// Hands games to the issuer, in as many messages as the server's `max_payload` calls for.
    /// It fails if the issuer objects to one, or no longer listens.
    pub fn report(&self, games: &mut [(Record, Duration)]) -> Result<(), Setback> {
        let bytes = self.letter(games.to_vec(), None);
        match games {
            [] => Ok(()),
            _ if bytes.len() <= self.context.connection.client.max_payload() => self.deliver(bytes),
            [(record, _)] if record.logs.iter().any(|log| !log.is_empty()) => {
                record.logs.iter_mut().for_each(String::clear);
                self.report(games)
            }
            [_] => Err(Setback::Failed("a game is larger than the server's max_payload".into())),
            _ => games.chunks_mut(games.len().div_ceil(2)).try_for_each(|half| self.report(half)),
        }
    }

    fn letter(&self, games: Vec<(Record, Duration)>, setback: Option<Setback>) -> Vec<u8> {
        let worker = self.context.id;
        let name = self.context.worker.name.clone();
        wire::encode(&Mail::Report(BatchResults {
            worker,
            name,
            batch: self.number,
            games,
            setback,
        }))
    }

    fn deliver(&self, letter: Vec<u8>) -> Result<(), Setback> {
        let WorkerContext { connection, runtime, worker, .. } = self.context;
        let mailbox = connection.lab.mailbox(self.beacon.issuer);
        while self.is_wanted() {
            let request = connection.client.request(mailbox.clone(), letter.clone().into());
            let wait = ANSWER.max(self.beacon.patience / 4);
            let answer = connection
                .is_up()
                .then(|| runtime.block_on(async { timeout(wait, request).await }));
            match answer.and_then(|answer| wire::decode(&answer.ok()?.ok()?.payload).ok()) {
                Some(Receipt::Taken) => return Ok(()),
                Some(Receipt::Unfit(build, why)) => return Err(Setback::Declined(build, why)),
                _ if worker.launcher.stop.is_raised() => break,
                Some(Receipt::Later) | None => thread::sleep(TICK),
            }
        }
        Err(Setback::Leaving)
    }

    /// The batch leaves the queue only once the issuer has its games, or knows why not.
    pub fn finish(self, outcome: Result<(), Setback>) {
        let troubled = !matches!(outcome, Ok(()) | Err(Setback::Leaving));
        let told = outcome.or_else(|setback| self.deliver(self.letter(Vec::new(), Some(setback))));
        let ending = if troubled { HoldEnding::Setback } else { HoldEnding::Clean };
        self.context.issuers().release(&self.acker, ending);
        let withdrawn = self
            .context
            .issuers()
            .beacon(self.beacon.issuer)
            .is_some_and(|it| !it.wants(self.number));
        self.acknowledge(if told.is_ok() || withdrawn { AckKind::Ack } else { AckKind::Nak(None) });
    }

    /// If this is lost the batch comes round again, and is then known to be unwanted.
    fn acknowledge(&self, kind: AckKind) {
        if self.context.connection.is_up() {
            let _ = self
                .context
                .runtime
                .block_on(async { timeout(ANSWER, self.acker.ack_with(kind)).await });
        }
    }
}

async fn pull(
    context: &WorkerContext,
    offer: &Offer,
    wait: Option<Duration>,
) -> Result<Option<Message>, async_nats::Error> {
    let queue = context.connection.lab.queue(offer.beacon.queue);
    let find = || context.connection.jetstream.get_consumer_from_stream(CONSUMER, queue);
    let consumer = offer.consumer.get_or_try_init(find).await?;
    let mut messages = match wait {
        Some(wait) => consumer.batch().max_messages(1).expires(wait).messages().await?,
        None => consumer.fetch().max_messages(1).messages().await?,
    };
    messages.next().await.transpose()
}
