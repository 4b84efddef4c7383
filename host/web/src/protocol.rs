//! What the page says to its workers and its worklet, and what they answer.

use jamjack_assets::Pixels;
use jamjack_assets::replay::Replay;
use jamjack_player::assets::{Decoded, SoundRequest};
use jamjack_player::runtime::View;
use jamjack_player::session::{Options, Reply, Request, Run, Updates};
use jamjack_sound::{Mix, Soundscape};
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;

/// A worker does one job, which its first message starts. A `manifest` is the text of a game.ron.
#[derive(Serialize, Deserialize)]
pub enum ToWorker {
    OpenSession {
        manifest: String,
        options: Box<Options>,
    },
    /// Both are answered by a [`SessionAnswer`].
    Frame(Vec<Request>, View),
    Last(Request),
    /// Each sound is sent as a [`SoundAnswer`].
    OpenSounds,
    Sound(SoundRequest),
    /// Answered by a [`ReplayAnswer`].
    Replay {
        manifest: String,
        replay: Box<Replay>,
    },
    GifPicture(Pixels, u64),
    /// Answered by a [`GifAnswer`].
    EncodeGif([u32; 2]),
}

/// The records of its frame come beside it.
#[derive(Serialize, Deserialize)]
pub struct SessionAnswer {
    /// A run's snapshot is empty if it is the one that was sent last.
    pub reply: Reply,
    /// Where to go on from after an endless loop, in a session that commits no run.
    pub recovery: Option<Run>,
}

pub type SoundAnswer = Decoded<ByteBuf>;

/// What `jamjack run` prints and what it takes to draw the last frame, or the fault.
pub type ReplayAnswer = Result<(String, Updates), String>;
pub type GifAnswer = Result<ByteBuf, String>;

/// A sound that is declared: its name, its number and its mix.
pub type HeldSound = (String, u32, Mix);

/// A call of the mixer. Sounds go by number.
#[derive(Serialize, Deserialize)]
pub enum ToMixer {
    Add(u32, ByteBuf),
    Remove(u32),
    Play(u32, Mix),
    /// With the rate.
    Declare(Soundscape<HeldSound>, f32),
    /// A sound, the number of its chunk, and the samples.
    Supply(u32, usize, ByteBuf),
    StopAll,
    SetVolumes([f32; 3]),
    SetPaused(bool),
}

pub fn encode(message: &impl Serialize) -> Vec<u8> {
    postcard::to_stdvec(message).expect("plain data always serialises")
}

pub fn decode<'a, T: Deserialize<'a>>(bytes: &'a [u8]) -> T {
    postcard::from_bytes(bytes).expect("both ends are this module")
}
