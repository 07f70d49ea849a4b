//! Hands fixed settings to the real libraries, and reads back what is in force. It needs Java, Maven, Python, Node.js
//! and Go, and fetches the libraries: `cargo test -p groupsim-diagnose --test settings libraries -- --ignored`

use crate::services::SHAPES;
use crate::{answers, quickly};
use groupsim_diagnose::{FindingId, Source, read};
use std::collections::BTreeMap;
use std::fs;
use std::net::TcpListener;
use std::path::{Path, PathBuf};
use std::process::Command;

/// For each shape, so many fixed pastes are tried.
const PASTES: usize = 8;
const CLIENTS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../conformance/clients");

fn folder() -> PathBuf {
    Path::new(env!("CARGO_TARGET_TMPDIR")).join("libraries")
}

/// Its output, or what it complained of.
fn run(line: &str, variables: &[(&str, &str)]) -> Result<String, String> {
    let mut command = Command::new("sh");
    command
        .args(["-c", line])
        .current_dir(folder())
        .env("POD_NAME", "pod-0")
        .envs(variables.iter().copied());
    let output = command.output().unwrap();
    let [printed, complaint] =
        [output.stdout, output.stderr].map(|bytes| String::from_utf8_lossy(&bytes).into_owned());
    if output.status.success() { Ok(printed) } else { Err(printed + &complaint) }
}

fn write(name: &str, text: &str) {
    fs::write(folder().join(name), text).unwrap();
}

fn install() {
    fs::create_dir_all(folder()).unwrap();
    write("pom.xml", include_str!("probes/pom.xml"));
    write("Boot.java", include_str!("probes/Boot.java.txt"));
    for line in [
        format!("python3 -m venv python && python/bin/pip install -q -r {CLIENTS}/python/requirements.txt"),
        "python/bin/pip install -q --upgrade --target old-python kafka-python==2.0.2".into(),
        format!("cp {CLIENTS}/kafkajs/package*.json . && npm ci --silent --omit=dev"),
        format!("mkdir -p go && cp {CLIENTS}/sarama/go.* go"),
        "mvn -q dependency:copy-dependencies -DoutputDirectory=boot -DincludeScope=runtime".into(),
        "mvn -q dependency:copy -DoutputDirectory=java -Dartifact=org.apache.kafka:kafka-clients:4.4.0".into(),
        "cp boot/slf4j-api* java && javac -cp 'boot/*' -d classes Boot.java".into(),
    ] {
        run(&line, &[]).unwrap_or_else(|complaint| panic!("{line}\n{complaint}"));
    }
}

/// Puts the paste into a program that makes the consumer and prints its settings. `None` if we have no such program.
fn probe(shape: &str, paste: &str) -> Option<Result<String, String>> {
    let program = |name: &str, template: &str, paste: &str, line: &str| {
        write(name, &template.replace("PASTE", paste));
        run(line, &[])
    };
    let java = |code| {
        program(
            "Probe.java",
            include_str!("probes/Probe.java.txt"),
            code,
            "java -cp 'java/*' Probe.java",
        )
    };
    let python = |template, line| program("probe.py", template, paste, line);
    let boot = |file: &str, variables: &[(&str, &str)]| {
        write(file, if variables.is_empty() { paste } else { "" });
        run(
            &format!(
                "java -XX:TieredStopAtLevel=1 -cp 'classes:boot/*' probe.Boot --spring.config.location={file}"
            ),
            variables,
        )
    };
    let kafka_python = include_str!("probes/kafka-python.py.txt");
    Some(match shape {
        "properties" => {
            write("consumer.properties", paste);
            java(
                "Properties props = new Properties();\nprops.load(new java.io.FileReader(\"consumer.properties\"));",
            )
        }
        "java" | "java-map" => java(paste),
        "boot-yaml" | "boot-yaml-misplaced" | "boot-placeholders" => boot("boot.yaml", &[]),
        "boot-properties" => boot("boot.properties", &[]),
        "boot-variables" => boot(
            "boot.properties",
            &Vec::from_iter(paste.lines().filter_map(|line| line.split_once('='))),
        ),
        "librdkafka" | "librdkafka-line" => {
            python(include_str!("probes/librdkafka.py.txt"), "python/bin/python probe.py")
        }
        "kafka-python" => python(kafka_python, "python/bin/python probe.py"),
        "kafka-python-2" => {
            python(kafka_python, "PYTHONPATH=old-python python/bin/python probe.py")
        }
        "aiokafka" => program(
            "probe.py",
            include_str!("probes/aiokafka.py.txt"),
            &paste.replace('\n', "\n    "),
            "python/bin/python probe.py",
        ),
        "kafkajs" => {
            program("probe.cjs", include_str!("probes/kafkajs.js.txt"), paste, "node probe.cjs")
        }
        "sarama" => {
            program("go/main.go", include_str!("probes/sarama.go.txt"), paste, "cd go && go run .")
        }
        _ => return None,
    })
}

/// Where the library differs from what we say is in force.
fn differences(fixed: &str, given: &str, printed: &str) -> Vec<String> {
    let real: BTreeMap<&str, &str> = printed
        .lines()
        .filter_map(|line| line.strip_prefix("in force: ")?.split_once('='))
        .collect();
    assert!(real.len() >= 3, "{printed}");
    let understood = read(fixed).unwrap().understand(&answers(given));
    let mut wrong = Vec::new();
    for setting in &understood.settings {
        let Some(&real) = real.get(setting.key.name()) else { continue };
        let is_same = match (&setting.fallback, setting.value.as_deref()) {
            _ if setting.key.name() == "group.instance.id" => {
                (setting.source == Source::Default) == real.is_empty()
            }
            (Some(_), _) => {
                answers(&format!("{}={real}", setting.key)) != answers("") && {
                    let told = read(fixed)
                        .unwrap()
                        .understand(&answers(&format!("{}={real}", setting.key)));
                    told.setting(setting.key).map(|told| &told.shown) == setting.fallback.as_ref()
                }
            }
            (None, ours) => ours == Some(&real.to_lowercase()),
        };
        wrong.extend(
            (!is_same)
                .then(|| format!("{} is {real}, and we say {:?}", setting.key, setting.value)),
        );
    }
    wrong
}

/// The probes print it where the client gives up on a join after a time of its own.
fn is_join_cut_short(printed: &str) -> bool {
    let number =
        |name: &str| printed.lines().find_map(|line| line.strip_prefix(name)?.parse::<u64>().ok());
    number("waits for a join: ")
        .zip(number("a join may take: "))
        .is_some_and(|(waits, takes)| waits <= takes)
}

#[test]
#[ignore = "it takes minutes, and fetches the libraries"]
fn the_real_libraries_take_each_fix_and_have_in_force_what_we_say() {
    install();
    // The clients get an address that is ours and never answers.
    let silent = TcpListener::bind("127.0.0.1:0").unwrap();
    let brokers = silent.local_addr().unwrap().to_string();
    let mut faults = Vec::new();
    let only = std::env::var("GROUPSIM_SHAPE").ok();
    for shape in SHAPES.iter().filter(|shape| only.as_ref().is_none_or(|only| only == shape.name)) {
        let (mut tried, mut kinds) = (0, Vec::new());
        for seed in 0..200 {
            let (mut text, given) = shape.draw(seed, &brokers);
            let (mut mended, mut lengthens) = (Vec::new(), false);
            while let Some(finding) =
                quickly(&text, &given).findings.into_iter().find(|finding| finding.fix.is_some())
            {
                let fix = finding.fix.unwrap();
                lengthens |= fix.summary.contains("must be longer than a rebalance");
                text =
                    fix.patch.apply(&text, 0).replace("<FILL-IN-an-id-for-each-process>", "pod-0");
                mended.push(finding.id);
                if finding.id == FindingId::SharedInstanceId || mended.len() > 5 {
                    break;
                }
            }
            let is_refused = quickly(&text, &given)
                .findings
                .iter()
                .any(|finding| finding.id == FindingId::SettingsRefused);
            if mended.is_empty() || is_refused {
                continue;
            }
            let Some(outcome) = probe(shape.name, &text) else { break };
            let wrong = match outcome {
                Ok(printed) if lengthens && is_join_cut_short(&printed) => {
                    vec!["the join is cut short".into()]
                }
                Ok(printed) => differences(&text, &given, &printed),
                Err(complaint) => vec![complaint],
            };
            faults.extend(
                wrong.iter().map(|wrong| format!("{} {seed} {given}: {wrong}\n{text}", shape.name)),
            );
            kinds.extend(mended);
            tried += 1;
            if tried == PASTES {
                break;
            }
        }
        if tried > 0 {
            println!("{}: {tried} pastes with {} fixes", shape.name, kinds.len());
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n\n"));
}
