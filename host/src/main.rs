fn main() -> std::process::ExitCode {
    jamjack::main()
}
