.PHONY: play test test-web demos lint bench dist site

GAMES = $(addprefix --package=,$(patsubst games/%/game.ron,%,$(wildcard games/*/game.ron)))
REPLAYS = "$${CARGO_TARGET_DIR:-$$PWD/target}/replays"
SCENES = games/afterglow/route/*.replay.ron games/last-frog/swarm.replay.ron games/twilight-dream/replays/swarm.replay.ron
BENCH = xvfb-run -a -s "-screen 0 1280x720x24" "$${CARGO_TARGET_DIR:-target}/release/jamjack-bench"

# Builds everything and opens the library.
play:
	scripts/packages play
	cargo build --release --workspace
	"$${CARGO_TARGET_DIR:-target}/release/jamjack"

test:
	scripts/packages test
	cargo fetch --locked
	cargo test --workspace

# The tests that need the wasm target and a browser.
test-web:
	scripts/wasm-toolchain cargo check --target wasm32-unknown-unknown --package jamjack-player --package jamjack-render

# Records each game's demo for the library again, as is needed after tuning it.
demos:
	JAMJACK_UPDATE=1 cargo test $(GAMES) demo

lint:
	scripts/packages lint
	cargo fmt --all --check
	cargo fmt --manifest-path fuzz/Cargo.toml --check
	cargo check --workspace
	cargo clippy --workspace --all-targets --all-features -- -D warnings
	shellcheck scripts/* tests/fixtures/stand-ins/*/* .ci/run host/native/src/os/linux/launcher.sh

# Writes a tarball into dist/ that runs with no SDL2 installed.
dist:
	scripts/packages dist
	cargo run --package jamjack --features dist --example dist

# Writes dist/site/, a static site with the five games. The player is built in place, so that an edit is quick.
site:
	scripts/packages play
	cargo build --workspace
	rm -rf target/web-player
	scripts/wasm-toolchain cargo run --manifest-path host/web/Cargo.toml --package jamjack-web-build -- "$$PWD/target/web-player"
	JAMJACK_WEB_PLAYER=target/web-player scripts/wasm-toolchain "$${CARGO_TARGET_DIR:-target}/debug/jamjack" site dist/site $(wildcard games/*/)

# Prints the tables of docs/performance.md, and then runs the micro-benchmarks.
bench:
	scripts/packages bench
	cargo build --release --workspace
	GALLIUM_NOOP=1 GALLIUM_THREAD=0 $(BENCH) drawing
	$(BENCH) drawing
	$(BENCH) sessions
	JAMJACK_REPLAYS=$(REPLAYS) cargo test --quiet $(GAMES) whole_game
	$(BENCH) games $(REPLAYS)/*/* $(SCENES)
	$(BENCH) memory
	$(BENCH) commands
	$(BENCH) edits examples/catch $(wildcard games/*/)
	cargo bench --package jamjack-api --package jamjack-state --package jamjack-sound --bench '*'
