//! Everything that is stored for the player.

use crate::profile::Profile;
use crate::progress::Progress;

pub struct UserData {
    pub profile: Profile,
    pub progress: Progress,
}
