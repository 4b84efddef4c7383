//! The colours that code draws with. All sixteen are in art/console.palette.ron, and nothing is blended.

use jamjack_api::prelude::*;

pub const INK: Color = Color::hex(0x120d1f);
pub const NIGHT: Color = Color::hex(0x221c3d);
pub const DUSK: Color = Color::hex(0x3a3060);
pub const VIOLET: Color = Color::hex(0x635290);
pub const LILAC: Color = Color::hex(0xa497c4);
pub const CREAM: Color = Color::hex(0xfff4e6);
pub const LIME: Color = Color::hex(0xb0e072);
pub const BLUE: Color = Color::hex(0x3570c4);
/// The colour of whatever is outside the loop.
pub const CYAN: Color = Color::hex(0x7fe8f0);
pub const MAROON: Color = Color::hex(0x6b2f4e);
pub const RED: Color = Color::hex(0xe04a5f);
pub const PINK: Color = Color::hex(0xff9fb5);
pub const ORANGE: Color = Color::hex(0xd9854a);
pub const YELLOW: Color = Color::hex(0xffd56b);
