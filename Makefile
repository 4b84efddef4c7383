.PHONY: play test demos lint bench dist

# Builds everything and opens the library.
play:
	scripts/packages play
	cargo build --release --workspace
	"$${CARGO_TARGET_DIR:-target}/release/jamjack"

test:
	scripts/packages test
	cargo test --workspace

# Records each game's demo for the library again, as is needed after tuning it.
demos:
	JAMJACK_UPDATE=1 cargo test $(addprefix --package=,$(patsubst games/%/game.ron,%,$(wildcard games/*/game.ron))) demo

lint:
	scripts/packages lint
	cargo fmt --all --check
	cargo check --workspace
	cargo clippy --workspace --all-targets --features jamjack/dist -- -D warnings
	shellcheck scripts/* .ci/run host/src/linux/launcher.sh

# Writes a tarball into dist/ that runs with no SDL2 installed.
dist:
	scripts/packages dist
	cargo run --package jamjack --features dist --example dist
