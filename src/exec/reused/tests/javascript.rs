use super::*;

/// The first line of the input is code to run, so that one process serves every case.
const EVALUATOR: &str = r#"#!/usr/bin/env node
const fs = require("node:fs");
const byte = Buffer.alloc(1);
let code = "";
while (fs.readSync(0, byte) && byte[0] != 10) code += byte;
console.log(typeof left, [].left, fs.left, process.left, Math.max(1, 2), require.main === module, [1, { a: 2n }]);
function depth(n) { return n && depth(n - 1) + 1; }
eval(code);
// These are named for the code above: global performance setInterval setTimeout structuredClone
"#;

#[test]
fn no_state_of_a_javascript_program_carries_over() {
    need!("node");
    let project = Project::new();
    let inputs = [
        "left = fs.left = process.left = 1; global.Math.max = Math.min\nunread",
        "Object.defineProperty(Array.prototype, 'left', { value: 1 }); Object.freeze(Object.prototype)",
        "console.log = process.stdout.write = () => {}",
        "setInterval(() => console.log('late'), 1); try { process.exit(259) } finally { console.log('never') }",
        "process.exitCode = 3; process.on('exit', (code) => console.log('bye', code))",
        "process.on('exit', () => setTimeout(() => console.log('never')))",
        "fs.closeSync(fs.openSync(__filename)); fs.openSync(__filename)",
        "console.group(); console.count(); console.error('aside'); process.stdout.end('é')",
        "console.log(depth(50000), performance.now() < 1e5)",
    ];
    assert_served(&project.source("a.js", EVALUATOR), &inputs);
}

#[test]
fn each_common_way_to_read_and_write_in_javascript_is_reused() {
    need!("node");
    let project = Project::new();
    let lines = "require('readline').createInterface({ input: process.stdin, output: process.stdout })";
    let ways = [
        "console.log(fs.readFileSync(0, 'utf8').split('\\n'))",
        "fs.writeSync(1, fs.readFileSync('/dev/stdin'))",
        "fs.writeFileSync('/dev/stdout', fs.readFileSync(fs.openSync('/dev/stdin', 'rs')))",
        "process.stdin.setEncoding('utf8').on('data', console.log).on('end', () => console.log('end')).resume()",
        "process.stdin.pipe(process.stdout)",
        &format!("{lines}.on('line', console.log).on('close', () => console.log('closed'))"),
        &format!("{lines}.on('line', (line) => {{ console.log(line); process.exit() }})"),
        &format!("(async () => {{ for await (const line of {lines}) console.log(line) }})()"),
        "setTimeout(() => console.log(3)); Promise.resolve(2).then(console.log); process.nextTick(console.log, 1)",
    ];
    let inputs = ways.map(|way| format!("{way}\n1 2\r\né"));
    assert_served(&project.source("a.js", EVALUATOR), &inputs.each_ref().map(String::as_str));
}

#[test]
fn a_javascript_run_that_fails_or_could_leave_a_trace_is_left_to_a_plain_process() {
    need!("node");
    let project = Project::new();
    let deeds = [
        "null.field",
        "Promise.reject(1)",
        "setTimeout(() => { throw 1 })",
        "try { process.chdir('/') } catch {}",
        "fs.appendFileSync('log.txt', 'x')",
        "console.log(require('./other.js'))",
        "console.log(structuredClone([]) instanceof Array)",
        "process.on('uncaughtException', () => {}); throw 1",
        "process.stdout.write('x'.repeat(2e6))",
    ];
    assert_declined(&project.write("other.js", "module.exports = 5").source("a.js", EVALUATOR), &deeds);
    // One is from the plain run to compare with.
    assert_eq!(std::fs::read_to_string(project.path("log.txt")).unwrap(), "xx");
}

#[test]
fn a_javascript_run_meets_its_limits() {
    need!("node");
    let project = Project::new();
    let hog = "for (const all = []; ; ) all.push(new Array(1e6).fill(0.5))";
    let inputs = ["for (;;);", "setTimeout(() => {}, 1e6)", hog, "for (;;) console.log('endless output')"];
    assert_limits(&project.source("a.js", EVALUATOR), inputs);
}

#[test]
fn a_javascript_generator_gets_its_arguments_and_new_random_numbers() {
    need!("node");
    let project = Project::new();
    let program = project.write("a.js", "console.log(process.argv.slice(2).join('|'), Math.random())");
    assert_generates(&program.program("a.js -n"));
}

#[test]
fn an_es_module_runs_cold_and_says_so() {
    need!("node");
    let project = Project::new();
    let program = project.source("a.mjs", "console.log(typeof require)");
    assert_eq!(output(&program, ""), "undefined\n");
    assert_eq!(program.take_warnings().concat().contains("ES module"), IS_LINUX);
}
