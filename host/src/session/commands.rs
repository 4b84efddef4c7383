//! Turns what a game asks for into events, within limits.

use super::{Cue, Event, Session, Soundscape};
use crate::printable::printable_within;
use crate::runner::protocol::{Command, MAX_COMMANDS};
use jamjack_abi::command::{self, MAX_NAME};
use jamjack_sound::Mix;

const MAX_LOOPS: usize = 32;
/// The most sounds and rumbles that one tick may start. Each costs the window a little time.
const MAX_PLAYS: usize = 256;
const MAX_RUMBLES: usize = 16;

/// The most mistakes that are reported between two reloads.
const MAX_PROBLEMS: usize = 50;
const MAX_PROBLEM_LENGTH: usize = 600;

/// Which of a call's commands count.
#[derive(Clone, Copy, PartialEq)]
pub enum Heed {
    Everything,
    /// For a marked loop, which must not store the same progress again and again.
    AllButSaves,
    /// For ticks that have happened before: only what is declared, and mistakes.
    State,
}

impl Session {
    /// Takes the commands of a call that ended with the game declaring its music and loops.
    pub(super) fn obey(&mut self, commands: Vec<Command>, heed: Heed) {
        let soundscape = self.sort(commands, heed);
        if soundscape != self.soundscape {
            self.news.soundscape = Some(soundscape.clone());
            self.soundscape = soundscape;
        }
    }

    pub(super) fn sort(&mut self, commands: Vec<Command>, heed: Heed) -> Soundscape {
        let mut soundscape = Soundscape::default();
        let (mut plays, mut rumbles) = (0..MAX_PLAYS, 0..MAX_RUMBLES);
        for Command {
            kind,
            name,
            values,
            bytes,
        } in commands.into_iter().take(MAX_COMMANDS)
        {
            if name.len() > MAX_NAME {
                continue;
            }
            let [first, second, third, fourth] = values;
            let cue = |name| Cue {
                name,
                mix: Mix {
                    volume: first,
                    pitch: second,
                    pan: third,
                },
            };
            match kind {
                command::MUSIC => soundscape.music = Some((cue(name), fourth)),
                command::LOOP if soundscape.loops.len() < MAX_LOOPS => {
                    soundscape.loops.push(cue(name))
                }
                command::PROBLEM => self.problem(&String::from_utf8_lossy(&bytes)),
                command::UNREADABLE_SAVE
                    if !std::mem::replace(&mut self.saves.has_unreadable, true) =>
                {
                    self.tell(Event::UnreadableSave);
                }
                _ if heed == Heed::State => {}
                command::PLAY if plays.next().is_some() => self.tell(Event::Play(cue(name))),
                command::RUMBLE if rumbles.next().is_some() => self.tell(Event::Rumble {
                    player: first as usize,
                    strength: second,
                    seconds: third,
                }),
                _ if heed == Heed::AllButSaves => {}
                command::SAVE => self.store_save(&name, &bytes),
                command::SCORE if let Ok(score) = bytes[..].try_into() => {
                    self.tell(Event::Score(i64::from_le_bytes(score)))
                }
                command::QUIT => self.tell(Event::Quit),
                _ => {}
            }
        }
        soundscape
    }

    fn store_save(&mut self, name: &str, bytes: &[u8]) {
        if self.saves.store(name, bytes, self.tick).is_err() {
            self.problem(&format!(
                "the save \"{name}\" was not stored: the game's saves are at their limit"
            ));
        }
    }

    /// Reports a mistake, unless it has been already.
    pub(super) fn problem(&mut self, message: &str) {
        let message = printable_within(message, MAX_PROBLEM_LENGTH);
        if self.problems.len() < MAX_PROBLEMS && !self.problems.contains(&message) {
            self.problems.push(message.clone());
            self.tell(Event::Problem(message));
        }
    }

    pub(super) fn clear_problems(&mut self) {
        self.problems.clear();
        self.tell(Event::ProblemsCleared);
    }
}
