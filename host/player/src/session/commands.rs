//! Turns what a game asks for into events, within limits.

use super::{Cue, Event, Session, Soundscape};
use crate::runtime::{MAX_COMMANDS, OwnedCommand};
use jamjack_abi::command::{self, Command};
use jamjack_sound::{BusSettings, MAX_PARTS, Mix, Music};

const MAX_LOOPS: usize = 32;
/// The most sounds and rumbles that one tick may start. Each costs the window a little time.
const MAX_PLAYS: usize = 256;
const MAX_RUMBLES: usize = 16;

/// Which of a call's commands count.
#[derive(Clone, Copy, PartialEq)]
pub enum CommandFilter {
    All,
    /// For a marked loop, which must not store the same progress again and again.
    AllButProgress,
    /// For ticks that have happened before: only the music, the loops and mistakes.
    Declared,
}

impl From<command::Cue<'_>> for Cue {
    fn from(
        command::Cue {
            name,
            volume,
            pitch,
            pan,
        }: command::Cue,
    ) -> Self {
        Self {
            name: name.into(),
            mix: Mix { volume, pitch, pan },
        }
    }
}

impl Session {
    /// Takes the commands of a call that ended with the game declaring its music and loops.
    pub(super) fn apply_commands(&mut self, commands: Vec<OwnedCommand>, filter: CommandFilter) {
        let soundscape = self.dispatch_commands(commands, filter);
        self.outbox.declare(soundscape);
    }

    /// Returns the music and loops that they declare.
    pub(super) fn dispatch_commands(
        &mut self,
        commands: Vec<OwnedCommand>,
        filter: CommandFilter,
    ) -> Soundscape {
        let mut soundscape = Soundscape::default();
        let mut plays = 0..MAX_PLAYS;
        let mut rumbles = 0..MAX_RUMBLES;
        for command in commands
            .iter()
            .take(MAX_COMMANDS)
            .filter_map(OwnedCommand::decode)
        {
            match command {
                Command::Music { cue, fade, place } => {
                    soundscape.music = Some(Music {
                        name: cue.name.into(),
                        pitch: cue.pitch,
                        place,
                        fade,
                        parts: vec![(cue.into(), fade)],
                    })
                }
                Command::Stem { cue, fade } if let Some(music) = &mut soundscape.music => {
                    if music.parts.len() < MAX_PARTS {
                        music.parts.push((cue.into(), fade));
                    } else {
                        self.problem(&format!("at most {} stems play at once", MAX_PARTS - 1));
                    }
                }
                Command::Bus {
                    name,
                    low_pass,
                    reverb,
                    room,
                } => {
                    let settings = BusSettings {
                        low_pass,
                        reverb,
                        room,
                    };
                    match name {
                        command::MUSIC_BUS => soundscape.music_bus = settings,
                        command::EFFECTS_BUS => soundscape.effects_bus = settings,
                        _ => {}
                    }
                }
                Command::Loop(cue) if soundscape.loops.len() < MAX_LOOPS => {
                    soundscape.loops.push(cue.into())
                }
                Command::Patch { name, rect, rgba } => {
                    self.engine.store.borrow_mut().patch(name, rect, rgba)
                }
                Command::Problem(message) => self.problem(&message),
                Command::UnreadableSave
                    if !std::mem::replace(&mut self.saves.has_unreadable, true) =>
                {
                    self.emit(Event::UnreadableSave);
                }
                _ if filter == CommandFilter::Declared => {}
                Command::Play(cue) if plays.next().is_some() => self.emit(Event::Play(cue.into())),
                Command::Rumble {
                    player,
                    strength,
                    seconds,
                } if rumbles.next().is_some() => self.emit(Event::Rumble {
                    player,
                    strength,
                    seconds,
                }),
                _ if filter == CommandFilter::AllButProgress => {}
                Command::Save { name, bytes } => self.store_save(name, bytes),
                Command::Score(score) => self.emit(Event::Score(score)),
                Command::Quit => self.emit(Event::Quit),
                _ => {}
            }
        }
        soundscape
    }

    fn store_save(&mut self, name: &str, bytes: &[u8]) {
        if self.saves.store(name, bytes, self.time.tick).is_err() {
            self.problem(&format!(
                "the save \"{name}\" was not stored: the game's saves are at their limit"
            ));
        }
    }
}
