//! `hearth live`: the always-on service beside a Home Assistant.
//!
//! `service` connects, and connects again, for ever. It passes each sensor's changes to the `journal`, which is the log
//! on disk, and to the `watcher`, which runs the monitor. `publisher` posts what that finds. `wyoming` brings it
//! Assist's sentences. `memory` is the little that must outlast a restart and is not in the log.
//!
//! The monitor is not saved, but learns from the log at each start. So the two cannot disagree after a crash.

mod journal;
mod memory;
mod publisher;
mod service;
mod watcher;
mod wyoming;

use std::{
    fs::{DirBuilder, File},
    net::{IpAddr, Ipv4Addr, SocketAddr},
    path::{Path, PathBuf},
};

use anyhow::{Context, Result};
use service::{Service, Settings};
use tokio::sync::mpsc;

use crate::{
    files,
    hass::{self, Access},
};

/// Follow a Home Assistant until stopped: keep its log, publish sensors, send alerts, and answer Assist
#[derive(clap::Args)]
#[command(after_help = "The token is taken from HASS_TOKEN. Hearth is not a medical or emergency device.\n\n\
                        Example:\n  hearth live --hass http://homeassistant.local:8123 --state hearth --assist-port 10555")]
pub struct Args {
    /// Home Assistant's address
    #[arg(long, value_name = "URL")]
    hass: String,
    /// A folder for the log and the service's own state
    #[arg(long, value_name = "DIR")]
    state: PathBuf,
    /// Be Assist's conversation agent, over Wyoming, on this port
    #[arg(long, value_name = "PORT")]
    assist_port: Option<u16>,
    /// The address to listen on. On any other than the default, only Home Assistant's own address may connect
    #[arg(long, value_name = "IP", default_value_t = Ipv4Addr::LOCALHOST.into(), requires = "assist_port")]
    assist_host: IpAddr,
    /// On/off entities to follow, beside the indoor motion, presence and door sensors
    #[arg(long, value_name = "ENTITY,...", value_delimiter = ',')]
    sensor: Vec<String>,
    /// Entities that do not show the resident
    #[arg(long, value_name = "ENTITY,...", value_delimiter = ',')]
    leave_out: Vec<String>,
    /// A model of this home that names the activity [default: a rough guess from the rooms]
    #[arg(long, value_name = "MODEL")]
    model: Option<PathBuf>,
}

impl Args {
    pub fn run(self) -> Result<()> {
        let access = Access::new(&self.hass)?;
        let read_recogniser = |path: &Path| {
            let recogniser = files::read_model(path)?.recogniser;
            recogniser.context("this model was trained with no labels").with_context(files::named(path))
        };
        let recogniser = self.model.as_deref().map(read_recogniser).transpose()?;
        let _lock = claim(&self.state).with_context(files::named(&self.state))?;
        let settings = Settings { folder: self.state, added: self.sensor, left_out: self.leave_out, recogniser };
        hass::run(async {
            // The sender stays here, so that with no port the service just never hears a sentence.
            let (sender, asks) = mpsc::channel(1);
            let mut service = Service::new(access.clone(), settings, asks)?;
            if let Some(port) = self.assist_port {
                wyoming::start(SocketAddr::new(self.assist_host, port), access.address, sender.clone()).await?;
            }
            let outcome = tokio::select! {
                fault = service.run() => Err(fault),
                stopped = stop_signal() => stopped,
            };
            service.stop(outcome.is_ok()).await;
            outcome
        })
    }
}

/// Two services in one folder would log everything twice. The lock ends with the process, however that ends.
fn claim(folder: &Path) -> Result<File> {
    let mut builder = DirBuilder::new();
    // A log shows when the home is empty.
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.recursive(true).create(folder)?;
    let lock = File::create(folder.join(".lock"))?;
    lock.try_lock().ok().context("another `hearth live` is using this folder")?;
    Ok(lock)
}

#[cfg(unix)]
async fn stop_signal() -> Result<()> {
    use tokio::signal::unix::{SignalKind, signal};
    let mut terminate = signal(SignalKind::terminate())?;
    tokio::select! {
        _ = terminate.recv() => Ok(()),
        interrupted = tokio::signal::ctrl_c() => Ok(interrupted?),
    }
}

#[cfg(not(unix))]
async fn stop_signal() -> Result<()> {
    Ok(tokio::signal::ctrl_c().await?)
}
