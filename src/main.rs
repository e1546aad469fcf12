fn main() -> std::process::ExitCode {
    pepita::cli::main()
}
