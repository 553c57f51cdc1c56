//! All that the service writes to Home Assistant unasked: alerts, notices and its own sensors.

use hearth_core::daily::Alert;
use hearth_hass::{
    Fault,
    publishing::{Status, notify, send_alert},
};

use super::{Disk, Service};
use crate::hass::{Link, now_micros};

impl Service {
    pub(super) async fn tell(&mut self, link: &mut Link) -> Result<(), Fault> {
        self.send_alerts(link).await?;
        self.send_notices(link).await?;
        self.publish(link).await
    }

    /// Each is noted only once it is sent, so a fault in between cannot lose it.
    async fn send_alerts(&mut self, link: &mut Link) -> Result<(), Fault> {
        let Some(watcher) = &self.watcher else { return Ok(()) };
        let due: Vec<Alert> =
            watcher.monitor.alerts().iter().filter(|alert| self.memory.is_due(alert)).cloned().collect();
        let checked_until = self.memory.heard_until.map(|micros| watcher.wall_time(micros));
        for alert in due {
            if self.sent_earlier.is_none_or(|until| alert.at > until) {
                send_alert(link, &alert, &self.memory.feed).await?;
                eprintln!("alert at {}: {}", alert.at, alert.message);
            }
            self.memory.note_sent(&alert);
            self.save();
        }
        self.memory.alerts_from = checked_until;
        Ok(())
    }

    async fn send_notices(&mut self, link: &mut Link) -> Result<(), Fault> {
        while let Some(notice) = self.memory.notices.first() {
            notify(link, &format!("call {}", now_micros()), "A waiting command was not run", notice).await?;
            self.memory.notices.remove(0);
            self.save();
        }
        if let Disk::Failing(cause) = &self.disk {
            let message = format!("{cause}. Alerts go on, and the log catches up once there is room.");
            notify(link, "disk", "The disk cannot be written", &message).await?;
            self.disk = Disk::KnownToFail;
        }
        Ok(())
    }

    async fn publish(&mut self, link: &Link) -> Result<(), Fault> {
        let Some(watcher) = self.watcher.as_ref().filter(|_| link.home.is_admin) else { return Ok(()) };
        let Some(today) = watcher.monitor.today() else { return Ok(()) };
        let status = Status {
            now_micros: now_micros(),
            today: &today,
            alerts: watcher.monitor.alerts(),
            last_sent: self.memory.last_sent(),
            activity: watcher.activity.as_ref(),
            is_rough_guess: watcher.is_rough_guess,
            feed: &self.memory.feed,
        };
        self.publisher.publish(status.sensors(&link.home), &link.home).await
    }
}
