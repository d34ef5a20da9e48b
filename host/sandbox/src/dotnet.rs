//! What .NET needs in order to build and run in the sandbox.

use std::{
    fs, io,
    path::{Path, PathBuf},
    process::Command,
};

/// What agents may read of the folder that `dotnet` is in. In `~/.dotnet` the rest is the owner's.
pub const INSTALLED_PARTS: [&str; 6] =
    ["host", "shared", "sdk", "packs", "sdk-manifests", "library-packs"];

const SETTINGS: [(&str, &str); 11] = [
    // It would keep its compiled code in a file of 2 TB, and listen for a debugger.
    ("DOTNET_EnableWriteXorExecute", "0"),
    ("DOTNET_EnableDiagnostics", "0"),
    // A move is written the same way everywhere, and the machine may lack ICU.
    ("DOTNET_SYSTEM_GLOBALIZATION_INVARIANT", "1"),
    // A build has no network, and leaves no server behind.
    ("DOTNET_CLI_TELEMETRY_OPTOUT", "1"),
    ("DOTNET_CLI_WORKLOAD_UPDATE_NOTIFY_DISABLE", "1"),
    ("DOTNET_GENERATE_ASPNET_CERTIFICATE", "false"),
    ("DOTNET_NOLOGO", "1"),
    ("DOTNET_SKIP_WORKLOAD_INTEGRITY_CHECK", "1"),
    ("MSBUILDDISABLENODEREUSE", "1"),
    ("NuGetAudit", "false"),
    ("UseSharedCompilation", "false"),
];

/// The folder of the installation, if this program is `dotnet`.
pub fn root_of(program: &Path) -> Option<PathBuf> {
    let real = program.ends_with("dotnet").then(|| program.canonicalize().ok())??;
    real.parent().map(Into::into)
}

/// Whether this is the native launcher that `dotnet build` puts beside an assembly.
pub fn is_launcher(program: &Path) -> bool {
    program.with_added_extension("runtimeconfig.json").exists()
}

/// Sets the variables for a program that may hold `memory` bytes. One that brings its own runtime
/// needs them too.
pub fn configure(command: &mut Command, root: Option<&Path>, memory: u64) {
    command.envs(SETTINGS).envs(root.map(|root| ("DOTNET_ROOT", root)));
    // Left alone, the collector sizes itself by the whole machine's memory.
    command.env("DOTNET_GCHeapHardLimit", format!("{:x}", memory / 10 * 7));
}

/// Marks a new home folder as up to date. NuGet would otherwise take a lock in `/tmp` to see to it.
pub fn prepare_home(home: &Path) -> io::Result<()> {
    let migrations = home.join(".local/share/NuGet/Migrations");
    // A name that exists is a link to a file of the build's, which the host must not follow.
    if fs::create_dir(home.join(".local")).is_ok() {
        fs::create_dir_all(&migrations)?;
        fs::write(migrations.join("1"), "")?;
    }
    Ok(())
}
