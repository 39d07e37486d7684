// The waiting process of a JavaScript program. It cannot fork, so it serves batches itself.
// exec/forked and exec/reused describe the protocol. The arguments are the script and its own.
"use strict";

const fs = require("fs");
const { Program, Run } = require("./run.cjs");

const REQUESTS = 3, REPLIES = 4, EXCHANGE = 5;
const RUNS_AT = 16, CALLS_AT = 32, RESULTS_AT = 1 << 20, REASON_SIZE = 248, WORD = 8;
const SEES_NOTHING_OF_PROCESS = 3, WAITING = 2;
const LARGEST_OUTPUT = 1 << 20, BATCH_MICROSECONDS = 5000;

/** @param {...number} numbers */
const words = (...numbers) => Buffer.from(BigInt64Array.from(numbers, BigInt).buffer);
/** @param {number} size */
const padded = (size) => Math.ceil(size / WORD) * WORD;

/** @param {number} file @param {number} position @param {number} size */
function read(file, position, size) {
    const bytes = Buffer.allocUnsafe(size);
    return bytes.subarray(0, size && fs.readSync(file, bytes, 0, size, position));
}

/** @param {number} file @param {number} position @param {Buffer} bytes */
const write = (file, position, bytes) => fs.writeSync(file, bytes, 0, bytes.length, position);
/** @param {number} position */
const readWord = (position) => read(EXCHANGE, position, WORD).readUInt32LE();

function cpuMicroseconds() {
    const { user, system } = process.cpuUsage();
    return user + system;
}

function peakKilobytes() {
    return Number(/VmHWM:\s*(\d+)/.exec(fs.readFileSync("/proc/self/status", "latin1"))?.[1]);
}

/** @param {string} reason */
function leaveReason(reason) {
    write(EXCHANGE, RESULTS_AT - REASON_SIZE, Buffer.from(reason + "\0").subarray(0, REASON_SIZE));
}

/** Node cannot seek, so each stream is opened anew. It gets its old number, the lowest that is free.
 * @param {Buffer} input */
function resetStreams(input) {
    streams.forEach((copy, number) => {
        fs.closeSync(number);
        if (fs.openSync(`/proc/self/fd/${copy}`, "w+") !== number) process.exit();
    });
    write(0, 0, input);
}

/** Yields while a run is under way. The batch stops before a run that is abandoned.
 * @param {InstanceType<typeof Program>} program */
function* runBatch(program) {
    const calls = readWord(0), batchBegan = cpuMicroseconds();
    let callAt = CALLS_AT, resultsSize = 0, runs = 0;
    while (runs < calls && resultsSize < RESULTS_AT && cpuMicroseconds() - batchBegan < BATCH_MICROSECONDS) {
        const requestSize = readWord(callAt), size = requestSize + readWord(callAt + WORD);
        const call = read(EXCHANGE, callAt + 2 * WORD, size);
        callAt += 2 * WORD + padded(size);
        resetStreams(call.subarray(requestSize));
        const began = cpuMicroseconds(), runsBefore = runs;

        const brought = call.toString("utf8", 1, requestSize).split("\0").slice(0, -1);
        yield new Run(program, brought, leaveReason, (code) => {
            const nanoseconds = 1000 * (cpuMicroseconds() - began);
            const sizes = [fs.fstatSync(1).size, fs.fstatSync(2).size];
            if (sizes[0] + sizes[1] > LARGEST_OUTPUT) return leaveReason("it prints too much");
            const parts = [words(code, nanoseconds, ...sizes), read(1, 0, sizes[0]), read(2, 0, sizes[1])];
            resultsSize += padded(write(EXCHANGE, RESULTS_AT + resultsSize, Buffer.concat(parts)));
            write(EXCHANGE, RUNS_AT, words(++runs, resultsSize));
        });
        if (runs === runsBefore) return;
    }
}

function* serve() {
    const program = new Program(process.argv[2], process.argv.slice(3));
    if (!program.script) leaveReason("it is an ES module, or imports one");
    fs.writeSync(REPLIES, words(0, SEES_NOTHING_OF_PROCESS, Number(!!program.script), 0));
    while (fs.readSync(REQUESTS, Buffer.alloc(1))) {
        yield* runBatch(program);
        fs.writeSync(REPLIES, words(0, cpuMicroseconds(), peakKilobytes(), WAITING));
    }
}

const streams = [0, 1, 2].map((number) => fs.openSync(`/proc/self/fd/${number}`, "r"));
const runs = serve();
/** @type {InstanceType<typeof Run> | void} */
let current;

// A run is over when the event loop is empty, as a plain process would be.
process.on("beforeExit", () => {
    // Its listeners for "exit" may give the loop more to do, which must not fall into the next run.
    if (current && !current.hasEnded) return setImmediate(() => current?.exit());
    current = runs.next().value;
    if (!current) process.exit();
    setImmediate(() => current?.start());
});
// A plain process reports the error, in its own words.
process.on("uncaughtException", () => current?.abandon());
