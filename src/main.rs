fn main() -> std::process::ExitCode {
    pepita::native::cli::main()
}
