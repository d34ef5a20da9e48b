//! What an issuer keeps on the server: a queue of batches, and their builds.
//!
//! Each step can be repeated at no harm, which is how a server that has lost them gets them back.

use std::{
    collections::HashMap,
    fmt::Display,
    path::PathBuf,
    sync::{
        Arc, Mutex,
        atomic::{AtomicU64, Ordering},
    },
    time::Duration,
};

use async_nats::jetstream::{
    consumer::{AckPolicy, pull},
    context::PublishErrorKind,
    message::PublishMessage,
    object_store,
    stream::{
        RetentionPolicy, StorageType, {self},
    },
};
use futures_util::StreamExt;
use hotbout_players::Builds;
use hotbout_referee::{BuildId, HostError, Order, seed};
use tokio::{sync::OnceCell, task::spawn_blocking};

use crate::{
    Error,
    bundle::{
        Bundle, {self},
    },
    lab::CONSUMER,
    link::Connection,
    wire::{
        Batch, IssuerId, Parcel, QueueId, {self},
    },
};

/// How long the server keeps a build, and the consumer of an issuer that was killed.
const KEEP: Duration = Duration::from_secs(24 * 3600);
/// The most claims, and the most idle jobs. The server's own limits are 1,000 and 512.
const MAX_JOBS: i64 = 65_536;

pub struct Queue {
    pub connection: Connection,
    pub issuer: IssuerId,
    pub patience: Duration,
    pub builds: Builds,
    id: AtomicU64,
    shipments: Mutex<HashMap<BuildId, Arc<Shipment>>>,
}

#[derive(Default)]
struct Shipment {
    parcel: OnceCell<Parcel>,
    /// Whether the server's copy, if it has one, is in doubt.
    replace: bool,
}

/// Why a batch is not in the queue.
pub enum Failure {
    /// The server did not take it, and may later.
    Server(String),
    /// A build cannot be read.
    Build(HostError),
}

fn server(error: impl Display) -> Failure {
    Failure::Server(error.to_string())
}

impl Queue {
    pub async fn open(
        connection: Connection,
        builds: Builds,
        patience: Duration,
    ) -> Result<Queue, Error> {
        let queue = Queue {
            connection,
            issuer: seed::fresh(),
            patience,
            builds,
            id: seed::fresh().into(),
            shipments: Mutex::default(),
        };
        queue.sweep().await;
        let made = queue.make().await;
        made.map_err(|cause| {
            Error::Setup(format!("the NATS server gives no work queue: {cause}"))
        })?;
        Ok(queue)
    }

    /// Removes the queues of issuers that were killed, whose consumers have since expired.
    async fn sweep(&self) {
        let Connection { jetstream, lab, .. } = &self.connection;
        let mut streams = jetstream.streams();
        while let Some(Ok(stream)) = streams.next().await {
            // One that never had a batch may be that of an issuer that is starting now.
            let dead = stream.state.consumer_count == 0 && stream.state.last_sequence > 0;
            if dead && stream.config.name.starts_with(&lab.queues()) {
                let _ = jetstream.delete_stream(&stream.config.name).await;
            }
        }
    }

    /// Makes the stream and its consumer, unless they are there.
    pub async fn make(&self) -> Result<(), async_nats::Error> {
        let Connection { jetstream, lab, .. } = &self.connection;
        let id = self.id();
        let stream = stream::Config {
            name: lab.queue(id),
            subjects: vec![lab.batch(id, "*")],
            retention: RetentionPolicy::WorkQueue,
            storage: StorageType::Memory,
            ..Default::default()
        };
        let consumer = pull::Config {
            durable_name: Some(CONSUMER.into()),
            ack_policy: AckPolicy::Explicit,
            ack_wait: self.patience,
            max_ack_pending: MAX_JOBS,
            max_waiting: MAX_JOBS,
            inactive_threshold: KEEP,
            ..Default::default()
        };
        jetstream
            .get_or_create_stream(stream)
            .await?
            .get_or_create_consumer(CONSUMER, consumer)
            .await?;
        Ok(())
    }

    pub fn id(&self) -> QueueId {
        self.id.load(Ordering::Relaxed)
    }

    /// Moves to a new queue, which is yet to be made, and gives the old one.
    pub fn renew(&self) -> QueueId {
        self.id.swap(seed::fresh(), Ordering::Relaxed)
    }

    pub async fn remove(&self, id: QueueId) {
        let Connection { jetstream, lab, .. } = &self.connection;
        let _ = jetstream.delete_stream(lab.queue(id)).await;
    }

    /// Puts a batch in the queue, unless it is there. Each has a subject of its own, which must be
    /// empty: a message's id would do only for the two minutes of the server's duplicate window.
    pub async fn put(&self, number: u64, orders: Vec<Order>) -> Result<(), Failure> {
        let mut parcels = Vec::new();
        for build in super::builds_of(&orders) {
            parcels.push(self.ship(build, None).await?);
        }
        let game =
            hotbout_games::open(&orders[0].game).expect("an issuer has the rules of its orders");
        let mut description = None;
        if let Some(rules) =
            hotbout_games::shipment_of(game.full_name()).expect("it has just been opened")
        {
            parcels.push(self.ship(rules.build.id, Some(rules.build.folder)).await?);
            description = Some(rules.description);
        }
        let batch = Batch { revision: game.revision(), parcels, description, orders };
        let message = PublishMessage::build()
            .payload(wire::encode(&batch).into())
            .expected_last_subject_sequence(0);
        let Connection { jetstream, lab, .. } = &self.connection;
        match jetstream
            .send_publish(lab.batch(self.id(), number), message)
            .await
            .map_err(server)?
            .await
        {
            Err(error) if error.kind() != PublishErrorKind::WrongLastSequence => Err(server(error)),
            _ => Ok(()),
        }
    }

    /// Has a build sent again with the next batch that needs it, unless it is on its way.
    pub fn ship_again(&self, build: BuildId) {
        let mut shipments = self.shipments.lock().expect("no holder panics");
        if let Some(shipment) = shipments.get_mut(&build).filter(|it| it.parcel.initialized()) {
            *shipment = Arc::new(Shipment { replace: true, ..Shipment::default() });
        }
    }

    /// `folder` is where the build is, if it is no agent's.
    async fn ship(&self, build: BuildId, folder: Option<PathBuf>) -> Result<Parcel, Failure> {
        let shipment =
            self.shipments.lock().expect("no holder panics").entry(build).or_default().clone();
        shipment.parcel.get_or_try_init(|| self.upload(build, folder, &shipment)).await.cloned()
    }

    async fn upload(
        &self,
        build: BuildId,
        folder: Option<PathBuf>,
        shipment: &Shipment,
    ) -> Result<Parcel, Failure> {
        let Connection { jetstream, lab, .. } = &self.connection;
        let bucket = match jetstream.get_object_store(lab.bucket()).await {
            Ok(bucket) => bucket,
            Err(_) => {
                let config = object_store::Config {
                    bucket: lab.bucket(),
                    max_age: KEEP,
                    ..Default::default()
                };
                jetstream.create_object_store(config).await.map_err(server)?
            }
        };
        let builds = self.builds.clone();
        let packed = spawn_blocking(move || pack(&builds, build, folder)).await.map_err(server)?;
        let (parcel, bytes) = packed.map_err(Failure::Build)?;
        let name = parcel.digest.to_string();
        if shipment.replace || !bucket.info(&name).await.is_ok_and(|object| !object.deleted) {
            bucket.put(&*name, &mut &bytes[..]).await.map_err(server)?;
        }
        Ok(parcel)
    }
}

fn pack(
    builds: &Builds,
    build: BuildId,
    folder: Option<PathBuf>,
) -> Result<(Parcel, Vec<u8>), HostError> {
    let folder = folder.map_or_else(|| builds.open(build).map(|it| it.folder), Ok)?;
    let bundle =
        Bundle::read(build, &folder).map_err(|error| HostError::Build(build, error.to_string()))?;
    let bytes = bundle.to_bytes();
    Ok((
        Parcel { build, digest: bundle::digest(&bytes), native: bundle.native_files(&folder) },
        bytes,
    ))
}
