//! The files of a compiler or an interpreter, wherever it was installed.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, fs, io};

use super::readable::{entries, is_among};
use crate::marking::class::files::{begins_with, name_of};
use crate::marking::class::scratch;

/// The parts of an installation that a tool needs. Tokens and settings may lie beside them.
#[rustfmt::skip]
const PARTS: &[&str] = &[
    "bin", "lib", "lib32", "lib64", "libexec", "include", "share", "conf", "jmods", "release",
    "pyvenv.cfg", "Cellar", "Frameworks",
];
/// A compiler's own C library lies in a folder such as `x86_64-conda-linux-gnu`.
const TARGET_WORDS: [&str; 2] = ["-linux-", "-apple-"];
/// The most links that are followed from a tool's name to its file.
const MOST_LINKS: usize = 16;

const PYTHON_QUESTION: &str = "import site, sys
print(sys.prefix)
print(getattr(sys, 'base_prefix', ''))
if site.ENABLE_USER_SITE:
    print('PYTHONUSERBASE = ' + site.getuserbase())
    print('libraries = ' + site.getusersitepackages())";
const RUBY_QUESTION: &str = "puts RbConfig::CONFIG['prefix']
Gem.path.each { |folder| puts 'GEM_PATH = ' + folder, 'libraries = ' + folder }";
const NODE_QUESTION: &str = "path.resolve(process.execPath, '../..')";

/// What some tools need in order to work in confinement.
#[derive(Clone, Default)]
pub(in crate::marking::class) struct Toolchain {
    /// What they read.
    pub(super) paths: Vec<PathBuf>,
    /// Folders for search paths such as PATH, each with the name of its variable.
    pub(super) search_folders: Vec<(String, PathBuf)>,
    /// Paths of the teacher's, each with the place in a home folder where a tool looks for it.
    links: Vec<(PathBuf, PathBuf)>,
}

impl Toolchain {
    /// That of a tool on the PATH, or of one with a full path. It is asked from `folder`.
    pub(in crate::marking::class) fn of(tool: &str, folder: &Path) -> Toolchain {
        let mut toolchain = Toolchain::default();
        let Ok(mut program) = which::which(tool) else { return toolchain };
        let name = name_of(&program);
        let mut homes: Vec<PathBuf> = Vec::new();
        for line in answer_of(&program, folder).lines().map(str::trim) {
            match line.split_once(" = ").unwrap_or(("home", line)) {
                ("home" | "java.home", home) if Path::new(home).is_absolute() => {
                    homes.push(home.into());
                }
                ("libraries", libraries) => toolchain.paths.push(libraries.into()),
                (variable @ ("PYTHONUSERBASE" | "GEM_PATH"), folder) => {
                    toolchain.search_folders.push((variable.into(), folder.into()));
                }
                _ => {}
            }
        }
        // A version manager such as pyenv or rustup puts a stand-in on the PATH, which needs the
        // teacher's settings. The tool behind it does not.
        let mut behind_it = homes.iter().map(|home| home.join("bin").join(&name));
        program = behind_it.find(|path| path.is_file()).unwrap_or(program);
        toolchain.search_folders.extend(program.parent().map(|bin| ("PATH".into(), bin.into())));
        toolchain.paths.extend(program.canonicalize());
        // A script that is named by its path is the teacher's own, and may lie beside a solution.
        if !(Path::new(tool).is_absolute() && begins_with(&program, &[b"#!"])) {
            homes.extend(link_chain(program).iter().filter_map(|path| home_of(path)));
        }
        toolchain.paths.extend(homes.iter().flat_map(|home| parts_of(home)));
        if name == "cargo" {
            toolchain.add_fetched_crates();
        }
        toolchain
    }

    pub(in crate::marking::class) fn add(&mut self, other: Toolchain) {
        self.paths.extend(other.paths);
        for folder in other.search_folders {
            if !self.search_folders.contains(&folder) {
                self.search_folders.push(folder);
            }
        }
        self.links.extend(other.links);
    }

    /// Cargo's settings may hold tokens, so they are used only if the teacher allows them.
    fn add_fetched_crates(&mut self) {
        let usual = || Some(env::home_dir()?.join(".cargo"));
        let Some(home) = env::var_os("CARGO_HOME").map(PathBuf::from).or_else(usual) else {
            return;
        };
        let fetched = ["registry/index", "registry/cache"];
        self.paths.extend(fetched.map(|part| home.join(part)));
        for part in fetched.into_iter().chain(["config.toml"]) {
            self.links.push((home.join(part), Path::new(".cargo").join(part)));
        }
    }

    /// Makes those of the links that lead to something `readable`, in a program's home folder.
    pub(super) fn link_into(&self, home: &Path, readable: &[PathBuf]) -> io::Result<()> {
        for (target, place) in &self.links {
            let link = home.join(place);
            if is_among(target, readable) && !link.exists() {
                fs::create_dir_all(link.parent().unwrap_or(home))?;
                scratch::link(&target.canonicalize()?, &link)?;
            }
        }
        Ok(())
    }
}

/// What a tool says about where it is installed. Empty if we know of no way to ask it.
fn answer_of(program: &Path, folder: &Path) -> String {
    let name = name_of(program);
    let without_version = name.trim_end_matches(|it: char| it.is_ascii_digit() || it == '.');
    let (asked, args): (PathBuf, &[&str]) = match without_version {
        "python" | "pypy" => (program.into(), &["-c", PYTHON_QUESTION]),
        "ruby" => (program.into(), &["-e", RUBY_QUESTION]),
        "node" | "nodejs" => (program.into(), &["-p", NODE_QUESTION]),
        "java" => (program.into(), &["-XshowSettings:properties", "-version"]),
        "javac" => (program.into(), &["-J-XshowSettings:properties", "-J-version"]),
        "rustc" | "cargo" => (program.with_file_name("rustc"), &["--print", "sysroot"]),
        _ => return String::new(),
    };
    match Command::new(asked).args(args).current_dir(folder).stdin(Stdio::null()).output() {
        // Java lists its library folders on lines of their own, which are no homes.
        Ok(output) if name.starts_with("java") => {
            let settings = String::from_utf8_lossy(&output.stderr);
            settings.lines().find(|line| line.contains("java.home = ")).unwrap_or_default().into()
        }
        Ok(output) => String::from_utf8_lossy(&output.stdout).into(),
        Err(_) => String::new(),
    }
}

/// A path, and each that it leads to if it is a link.
fn link_chain(path: PathBuf) -> Vec<PathBuf> {
    let target = |link: &PathBuf| Some(link.parent()?.join(link.read_link().ok()?));
    std::iter::successors(Some(path), target).take(MOST_LINKS).collect()
}

/// The installation that a program lies in: a folder with a `bin` and a `lib`.
fn home_of(program: &Path) -> Option<PathBuf> {
    let bin = program.parent()?.canonicalize().ok()?;
    let home = bin.parent()?;
    (bin.ends_with("bin") && home.join("lib").is_dir()).then(|| home.into())
}

/// The teacher's home folder and its `.local` have a `bin` and a `lib` too, but hold much else.
fn parts_of(home: &Path) -> Vec<PathBuf> {
    let teachers = env::home_dir().and_then(|it| it.canonicalize().ok()).unwrap_or_default();
    if home
        .canonicalize()
        .is_ok_and(|it| teachers.starts_with(&it) || it == teachers.join(".local"))
    {
        return Vec::new();
    }
    let is_needed = |part: &PathBuf| {
        let name = name_of(part);
        PARTS.contains(&name.as_str()) || TARGET_WORDS.iter().any(|word| name.contains(word))
    };
    entries(home).filter(is_needed).collect()
}
