.PHONY: play test test-wasm test-web test-windows check-macos demos lint bench bench-web dist dist-wasm dist-windows site web-player

GAMES = $(addprefix --package=,$(patsubst games/%/game.ron,%,$(wildcard games/*/game.ron)))
REPLAYS = "$${CARGO_TARGET_DIR:-$$PWD/target}/replays"
SCENES = games/afterglow/route/*.replay.ron games/last-frog/swarm.replay.ron games/twilight-dream/replays/swarm.replay.ron
JAMJACK = "$${CARGO_TARGET_DIR:-$$PWD/target}/debug/jamjack"
DIST = "$${CARGO_TARGET_DIR:-$$PWD/target}/debug/examples/dist"
DIST_WASM = "$${CARGO_TARGET_DIR:-$$PWD/target}/dist-wasm"
WASM = scripts/with-target wasm32-unknown-unknown
WINDOWS = x86_64-pc-windows-gnu
MACOS = aarch64-apple-darwin
CHECKED = --locked --package=jamjack --package=jamjack-native --package=jamjack-console --features=jamjack/dist --all-targets
CROSS_TEST = cargo test --workspace --features cross --test
WEB = --manifest-path host/web/Cargo.toml
BENCH = xvfb-run -a -s "-screen 0 1280x720x24" "$${CARGO_TARGET_DIR:-target}/release/jamjack-bench"

# Builds everything and opens the library.
play:
	scripts/packages play
	cargo build --release --package=jamjack $(GAMES)
	"$${CARGO_TARGET_DIR:-target}/release/jamjack"

test:
	scripts/packages test
	cargo fetch --locked
	cargo test --workspace

# The tests that need the wasm target and a browser, and the checks of the code that only a browser runs.
test-web: site
	scripts/packages web
	npm ci --include=dev --ignore-scripts --no-audit --no-fund
	$(WASM) cargo check --target wasm32-unknown-unknown --package jamjack-player --package jamjack-render
	$(WASM) cargo clippy $(WEB) --locked --target wasm32-unknown-unknown --package jamjack-web --package jamjack-web-decoders -- -D warnings
	$(WASM) cargo clippy $(WEB) --locked --package jamjack-web-build -- -D warnings
	npx biome ci --error-on-warnings
	npx tsc
	JAMJACK_REPLAYS="$$PWD/target/web-tests/replays" cargo test --quiet --workspace --lib whole_game
	JAMJACK=$(JAMJACK) $(WASM) node tests/web/prepare.js
	JAMJACK=$(JAMJACK) $(WASM) node --test --test-concurrency=1 --test-reporter=spec tests/web/*.test.js

# The tests of Rust games on wasmtime, which need the wasm target.
test-wasm: dist-wasm
	scripts/packages test
	$(CROSS_TEST) wasm

# The tests of the release for Windows, under Wine, and the checks of the code that only Windows runs.
# For that target, clippy asks for `const` in a `thread_local!` that has it already.
test-windows: dist-windows
	scripts/packages test
	scripts/packages wine
	scripts/with-target $(WINDOWS) cargo clippy --target $(WINDOWS) $(CHECKED) -- -D warnings -A clippy::missing_const_for_thread_local
	$(CROSS_TEST) windows

# Type-checks the code that only macOS runs. Nothing is linked, so no C is compiled.
check-macos:
	CC_$(subst -,_,$(MACOS))="$$PWD/scripts/no-compiler" AR_$(subst -,_,$(MACOS))="$$PWD/scripts/no-compiler" \
		scripts/with-target $(MACOS) cargo clippy --target $(MACOS) $(CHECKED) -- -D warnings

# Records each game's demo for the library again, as is needed after tuning it.
demos:
	JAMJACK_UPDATE=1 cargo test $(GAMES) demo

lint:
	scripts/packages lint
	cargo fmt --all --check
	cargo fmt $(WEB) --all --check
	cargo fmt --manifest-path fuzz/Cargo.toml --check
	cargo check --workspace
	cargo clippy --workspace --all-targets --features cross,dist,tools -- -D warnings
	clang-tidy --quiet tests/fixtures/paddle/game.c -- --target=wasm32 -ffreestanding -Wall -Wextra
	scripts/actionlint .github/workflows/*.yml
	shellcheck scripts/* tests/fixtures/stand-ins/*/* .ci/run host/src/pack/standalone/launcher.sh

# Writes a tarball into dist/ that runs with no SDL2 installed.
dist: dist-wasm
	scripts/packages dist
	$(DIST) archive $(DIST_WASM)

# Writes the release for Windows into dist/, built with MinGW.
dist-windows: dist-wasm
	scripts/packages windows
	scripts/with-target $(WINDOWS) $(DIST) archive $(DIST_WASM) $(WINDOWS)

# Builds what every release has in common: the web player, and the games as wasm.
dist-wasm:
	scripts/packages play
	cargo build --workspace --features dist --example dist
	$(WASM) $(DIST) wasm $(DIST_WASM)

# Builds the host, and the web player in place, so that an edit is quick.
web-player:
	scripts/packages play
	cargo build --workspace
	rm -rf target/web-player
	JAMJACK_WEB_TYPES=target/web-types $(WASM) cargo run $(WEB) --package jamjack-web-build -- target/web-player

# Writes dist/site/, a static site with the five games.
site: web-player
	JAMJACK_WEB_PLAYER=target/web-player $(WASM) $(JAMJACK) site dist/site $(wildcard games/*/)

# Writes target/bench-web/, the page for the side-by-side benchmark of docs/performance.md.
bench-web: web-player
	rm -rf target/bench-web
	JAMJACK_WEB_PLAYER=target/web-player $(WASM) $(JAMJACK) site target/bench-web bench/workloads
	cp bench/web/main.js target/bench-web/player-*/

# Prints the tables of docs/performance.md, and then runs the micro-benchmarks.
bench: dist-wasm
	scripts/packages bench
	cargo build --release --workspace
	GALLIUM_NOOP=1 GALLIUM_THREAD=0 $(BENCH) drawing
	$(BENCH) drawing
	$(BENCH) images
	$(BENCH) sessions
	JAMJACK_REPLAYS=$(REPLAYS) cargo test --quiet $(GAMES) whole_game
	$(BENCH) games $(REPLAYS)/*/* $(SCENES)
	$(BENCH) memory
	$(BENCH) commands
	$(BENCH) engines $(DIST_WASM) games/last-frog/swarm.replay.ron
	$(BENCH) edits examples/catch $(wildcard games/*/)
	cargo bench --package jamjack-api --package jamjack-state --package jamjack-sound --bench '*'
