//! Posts Hearth's sensors. Home Assistant takes new states only over REST.

use std::time::Duration;

use hearth_hass::{Fault, Home, publishing::Published};

use crate::hass::Access;

const PATIENCE: Duration = Duration::from_secs(10);
const UNAUTHORISED: u16 = 401;

pub struct Publisher {
    access: Access,
    agent: ureq::Agent,
    latest: Vec<Published>,
    is_failing: bool,
}

impl Publisher {
    pub fn new(access: Access) -> Self {
        // With no proxy and no redirect, the token can go to no other address.
        let settings = ureq::Agent::config_builder().proxy(None).max_redirects(0).timeout_global(Some(PATIENCE));
        Self { access, agent: settings.build().into(), latest: Vec::new(), is_failing: false }
    }

    /// Posts those that the home does not show as they are. Alerts do not depend on it, so only a rejected token is an error.
    pub async fn publish(&mut self, sensors: Vec<Published>, home: &Home) -> Result<(), Fault> {
        self.latest = sensors;
        for sensor in self.latest.iter().filter(|sensor| !sensor.is_shown_in(home)) {
            match self.post(sensor).await {
                Ok(()) => self.is_failing = false,
                Err(Fault::Rejected) => return Err(Fault::Rejected),
                Err(fault) => {
                    if !std::mem::replace(&mut self.is_failing, true) {
                        eprintln!("warning: {fault}");
                    }
                    break;
                }
            }
        }
        Ok(())
    }

    /// So that a stopped service does not go on saying that all is well.
    pub async fn withdraw(&mut self) -> Result<(), Fault> {
        for mut sensor in std::mem::take(&mut self.latest) {
            sensor.state = "unavailable".into();
            self.post(&sensor).await?;
        }
        Ok(())
    }

    async fn post(&self, sensor: &Published) -> Result<(), Fault> {
        let request = self.agent.post(format!("{}/api/states/{}", self.access.address, sensor.entity_id));
        let request = request.header("Authorization", format!("Bearer {}", self.access.token.secret()));
        let body = serde_json::json!(sensor);
        // The answer is read to its end, so that the connection can be used again.
        let posted = tokio::task::spawn_blocking(move || request.send_json(body)?.body_mut().read_to_vec());
        match posted.await.expect("posting does not panic") {
            Ok(_) => Ok(()),
            Err(ureq::Error::StatusCode(UNAUTHORISED)) => Err(Fault::Rejected),
            Err(cause) => Err(Fault::Lost(format!("{} could not be published: {cause}", sensor.entity_id))),
        }
    }
}
