.PHONY: play test lint bench

# Builds everything and opens the library.
play:
	scripts/packages play
	cargo build --release --workspace
	"$${CARGO_TARGET_DIR:-target}/release/jamjack"

test:
	scripts/packages test
	cargo test --workspace

lint:
	scripts/packages lint
	cargo fmt --all --check
	cargo check --workspace
	cargo clippy --workspace --all-targets -- -D warnings
	shellcheck scripts/* .ci/run
