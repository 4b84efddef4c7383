//! The source of a small game that tests vary.

/// Items for a probe: `go_wrong(how)` goes wrong in the way that is named.
pub const GO_WRONG: &str = "
    fn recurse(depth: u64) -> u64 { std::hint::black_box(recurse(std::hint::black_box(depth + 1))) + 1 }
    fn go_wrong(how: &str) {
        match how {
            \"panic\" => panic!(\"out of cheese\"),
            \"segfault\" => unsafe { std::ptr::write_volatile(64 as *mut u8, 1) },
            \"stray\" => unsafe { std::ptr::write_volatile(0xf000_0000_usize as *mut u8, 1) },
            \"abort\" => std::process::abort(),
            \"overflow\" => _ = recurse(0),
            \"hang\" => loop { std::hint::black_box(()) },
            \"allocation\" => loop { std::hint::black_box(Vec::<u8>::with_capacity(1 << 26)).leak(); },
            \"huge\" => _ = std::hint::black_box(Vec::<u8>::with_capacity(isize::MAX as usize)),
            \"exit\" => std::process::exit(0),
            _ => {}
        }
    }";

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

    /// For where nothing can be printed. Each press of confirm adds `0x101000` to its colour, which starts as
    /// `0x000080`. The red is in the run, and the green in a save.
    pub const COUNTER: Probe<'static> = Probe {
        fields: "presses: u32, ever: u32,",
        values: "presses: 0, ever: tick.saves.load(\"ever\"),",
        update: "if tick.input.pressed(\"confirm\") { self.presses += 1; self.ever += 1; tick.saves.store(\"ever\", &self.ever); }",
        draw: "canvas.clear(Color::hex(self.presses << 20 | self.ever << 12 | 0x80));",
        ..Probe::PLAIN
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

/// The number after `name: ` in a probe's line.
pub fn field(line: &str, name: &str) -> f64 {
    let (_, rest) = line
        .split_once(&format!("{name}: "))
        .unwrap_or_else(|| panic!("no {name} in {line}"));
    rest.split([',', ' ']).next().unwrap().parse().unwrap()
}
