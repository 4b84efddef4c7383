//! The source of a small game that tests vary.

/// A game with a `ticks` count and an `x` that left and right move. It fills the screen with `color`.
///
/// On each press of `menu` (Tab) it prints a line of its `build` and its state in `Debug` form.
/// Each other field is Rust to splice in.
#[derive(Clone, Copy)]
pub struct Probe<'a> {
    pub build: &'a str,
    pub color: u32,
    /// Top-level items.
    pub items: &'a str,
    /// Further fields of the state, each with its comma.
    pub fields: &'a str,
    /// Their values in `new`, each with its comma.
    pub values: &'a str,
    /// Statements, with `tick` in scope.
    pub new: &'a str,
    /// Statements, with `self` and `tick` in scope. They run after `ticks` has gone up.
    pub update: &'a str,
    /// Statements, with `self` and `canvas` in scope.
    pub draw: &'a str,
}

impl Probe<'_> {
    /// The game with nothing added.
    pub const PLAIN: Probe<'static> = Probe {
        build: "first",
        color: 0x204060,
        items: "",
        fields: "",
        values: "",
        new: "",
        update: "",
        draw: "",
    };

    pub fn source(&self) -> String {
        let Self {
            build,
            color,
            items,
            fields,
            values,
            new,
            update,
            draw,
        } = self;
        format!(
            "use jamjack_api::prelude::*;
            use serde::{{Deserialize, Serialize}};
            {items}
            #[derive(Debug, Serialize, Deserialize)]
            struct Probe {{ ticks: u64, x: f32, {fields} }}
            impl Game for Probe {{
                fn new(tick: &mut Tick) -> Self {{
                    {new}
                    Self {{ ticks: 0, x: 0.0, {values} }}
                }}
                fn update(&mut self, tick: &mut Tick) {{
                    self.ticks += 1;
                    self.x += tick.input.movement().x;
                    {update}
                    if tick.input.pressed(\"menu\") {{
                        println!(\"{build} {{self:?}}\");
                    }}
                }}
                fn draw(&self, canvas: &mut Canvas) {{
                    canvas.clear(Color::hex({color}));
                    {draw}
                }}
            }}
            export_game!(Probe);"
        )
    }

    /// The bytes of its library.
    pub fn compile(&self) -> Vec<u8> {
        crate::compile(&self.source())
    }
}
