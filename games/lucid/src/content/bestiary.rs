//! What enemies.ron says of each species. That file explains the fields.

use super::bullets::BulletKind;
use super::weapons::MOST_IN_A_FAN;
use crate::motor::{Dash, Gait};
use crate::name::{Catalog, Name};
use crate::reality::{Both, Reality};
use serde::Deserialize;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Species {
    pub cost: u32,
    pub radius: f32,
    #[serde(default)]
    pub flies: bool,
    #[serde(default)]
    pub boss: bool,
    #[serde(default)]
    pub tantrums: Vec<f32>,
    pub forms: Both<Form>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Form {
    pub title: String,
    pub note: String,
    pub sprite: Name,
    pub health: f32,
    #[serde(default)]
    pub gait: Gait,
    #[serde(default)]
    pub keeps: f32,
    #[serde(default)]
    pub circles: f32,
    pub attacks: Vec<Attack>,
    #[serde(default)]
    pub splits: Option<(Name, u32)>,
    #[serde(default)]
    pub last_gasp: Option<Volley>,
}

#[derive(Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Attack {
    pub act: Act,
    pub volley: Option<Volley>,
    pub wake: Option<Volley>,
    pub windup: u32,
    pub rest: u32,
    pub reach: f32,
    pub times: u32,
    pub every: u32,
    pub below: f32,
}

impl Default for Attack {
    fn default() -> Self {
        Self {
            act: Act::Shoot,
            volley: None,
            wake: None,
            windup: 36,
            rest: 80,
            reach: 400.0,
            times: 1,
            every: 10,
            below: 1.0,
        }
    }
}

#[derive(Clone, Copy, Deserialize)]
pub enum Act {
    Shoot,
    Snipe,
    Dash(Dash),
    Leap {
        ticks: u32,
        length: f32,
    },
    Blink,
    Strike {
        radius: f32,
        scatter: f32,
        fuse: u32,
    },
    Tide {
        gap: f32,
    },
    Summon(Name),
    Swap,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Volley {
    pub bullet: Name,
    pub count: u32,
    pub spread: f32,
    pub speed: f32,
    pub range: f32,
    pub turn: f32,
    pub tracks: bool,
}

impl Default for Volley {
    fn default() -> Self {
        let bullet = Name::new("orb");
        Self {
            bullet,
            count: 1,
            spread: 360.0,
            speed: 1.4,
            range: 420.0,
            turn: 0.0,
            tracks: false,
        }
    }
}

pub fn check(
    species: Catalog<Species>,
    bullets: &Catalog<BulletKind>,
) -> Result<Catalog<Species>, String> {
    for (name, form) in species
        .iter()
        .flat_map(|(name, one)| Reality::BOTH.map(|at| (name, &one.forms[at])))
    {
        if form.health <= 0.0 {
            return Err(format!("\"{name}\": make `health` more than 0"));
        }
        for volley in form
            .attacks
            .iter()
            .flat_map(|attack| attack.volley.into_iter().chain(attack.wake))
            .chain(form.last_gasp)
        {
            volley.bullet.require(bullets, "bullets.ron", name)?;
            if volley.count > MOST_IN_A_FAN {
                return Err(format!(
                    "\"{name}\": make a volley's `count` at most {MOST_IN_A_FAN}"
                ));
            }
        }
        let summoned = form.attacks.iter().filter_map(|attack| match attack.act {
            Act::Summon(other) => Some(other),
            _ => None,
        });
        for other in summoned.chain(form.splits.map(|(other, _)| other)) {
            other.require(&species, "enemies.ron", name)?;
        }
    }
    Ok(species)
}
