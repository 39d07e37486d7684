// One run of a program in a Node that serves many.
//
// Each run has a new context, so its globals and prototypes are its own. What Node adds to the language
// is shared, so a run gets only those parts that keep no state. To use any other abandons the run.
"use strict";

const { Console } = require("console");
const fs = require("fs");
const { builtinModules } = require("module");
const path = require("path");
const vm = require("vm");

/** @typedef {Record<string | symbol, any>} Members */

/** The parts that are given as they are. @type {Record<string, string>} */
const STATELESS = {
    globalThis: "Buffer TextDecoder TextEncoder clearImmediate clearInterval clearTimeout queueMicrotask",
    buffer: "Buffer",
    events: "EventEmitter on once",
    fs: "createReadStream existsSync fstatSync read readFile readFileSync readSync statSync",
    os: "EOL",
    path: "basename dirname extname join resolve sep",
    process: "arch cwd hrtime nextTick platform version",
    readline: "createInterface",
    "readline/promises": "createInterface",
    util: "format inspect promisify",
};
const WRITABLE = [1, 2, "/dev/stdout", "/dev/stderr"];
const LANGUAGE_GLOBALS = new Set(vm.runInNewContext("Object.getOwnPropertyNames(globalThis)"));
const ENVIRONMENT = { ...process.env };
/** Node's own kind of stream for a file, which writes at once. @type {any} */
const OutputStream = process.stdout.constructor;

class Program {
    /** @param {string} name @param {string[]} args */
    constructor(name, args) {
        this.argv = [process.argv[0], name, ...args];
        this.filename = fs.realpathSync(name);
        const text = fs.readFileSync(name, "utf8").replace(/^\uFEFF?#!/, "//");
        const words = new Set(text.split(/\W+/));
        /** Those of Node's globals that it may use. Defining them all would slow each run. */
        this.globals = Object.getOwnPropertyNames(globalThis).filter((it) => words.has(it) && !LANGUAGE_GLOBALS.has(it));
        if (name.endsWith(".mjs") || /\bimport\s*\(/.test(text)) return;
        try {
            const wrapped = `[globalThis, function (exports, require, module, __filename, __dirname) {${text}\n}]`;
            this.script = new vm.Script(wrapped, { filename: this.filename });
        } catch {
            // It has passed `node --check`, so it has the syntax of a module.
        }
    }
}

class Run {
    hasEnded = false;
    /** @type {Function[]} */
    exitListeners = [];
    /** What stops each of its timers, and closes each of its files. @type {Map<unknown, () => void>} */
    cleanUps = new Map();
    /** @type {Map<string, unknown>} */
    modules = new Map();

    /** @param {Program} program
     * @param {string[]} brought The server has an empty argument in the place of each of these.
     * @param {(reason: string) => void} onReason
     * @param {(code: number) => void} onExit */
    constructor(program, brought, onReason, onExit) {
        this.program = program;
        this.onReason = onReason;
        this.onExit = onExit;
        this.process = this.makeProcess([...program.argv.slice(0, program.argv.length - brought.length), ...brought]);
        const { stdout, stderr } = this.process;
        this.console = new Console({ stdout, stderr, ignoreErrors: false });
    }

    start() {
        const { script, filename } = this.program;
        // Older versions lack the constant, and then reach globals more slowly.
        const [global, main] = script?.runInContext(vm.createContext(vm.constants?.DONT_CONTEXTIFY));
        this.addGlobals(global);
        const exports = new global.Object();
        const module = this.guarded("module", require.main, { exports, filename, parent: null });
        const load = this.guarded("require", require, Object.assign(this.require.bind(this), { main: module }));
        main.call(exports, exports, load, module, filename, path.dirname(filename));
    }

    /** Only the first ending counts. */
    exit() {
        if (this.hasEnded) return;
        for (const listener of this.exitListeners.splice(0)) listener(this.process.exitCode ?? 0);
        const code = this.process.exitCode ?? 0;
        if (!this.hasEnded && Number.isInteger(code)) this.onExit(code & 0xff);
        this.abandon();
    }

    /** Nothing that the program does from now on counts. */
    abandon() {
        this.hasEnded = true;
        for (const cleanUp of this.cleanUps.values()) cleanUp();
        this.cleanUps.clear();
    }

    /** The error unwinds the program. The run stays abandoned if it catches that.
     * @param {string} name @returns {never} */
    refuse(name) {
        if (!this.hasEnded) this.onReason(`it uses \`${name}\``);
        this.abandon();
        throw new Error("a plain process must make this run");
    }

    /** A stand-in for `real` that has `own` and the stateless parts. Changes to it last only for this run.
     * @param {string} name @param {any} real @param {Members} own @returns {Members} */
    guarded(name, real, own = {}) {
        for (const key of STATELESS[name]?.split(" ") ?? []) own[key] = real[key];
        return new Proxy(own, {
            get: (_, key) => (key in own || !(key in real) ? own[key] : this.refuse(`${name}.${String(key)}`)),
            has: (_, key) => key in own || key in real,
            ownKeys: () => this.refuse(name),
        });
    }

    /** @param {Members} global */
    addGlobals(global) {
        const began = performance.now();
        /** @type {Members} */
        const own = { global, console: this.console, process: this.process };
        for (const name of STATELESS.globalThis.split(" ")) own[name] = Reflect.get(globalThis, name);
        for (const kind of ["Immediate", "Interval", "Timeout"]) {
            own[`set${kind}`] = (/** @type {unknown[]} */ ...args) => {
                if (this.hasEnded) this.refuse(`set${kind}`);
                const timer = Reflect.get(globalThis, `set${kind}`)(...args);
                this.cleanUps.set(timer, () => own[`clear${kind}`](timer));
                return timer;
            };
        }
        own.performance = this.guarded("performance", performance, { now: () => performance.now() - began });
        for (const name of ["console", "process", ...this.program.globals]) {
            const refuse = () => this.refuse(name);
            if (name in own) global[name] = own[name];
            else Object.defineProperty(global, name, { get: refuse, set: refuse, configurable: true });
        }
    }

    /** @param {string[]} argv @returns {Members} */
    makeProcess(argv) {
        /** @type {fs.ReadStream | undefined} */
        let stdin;
        /** @param {string} event @param {Function} listener */
        const on = (event, listener) => {
            if (event === "exit") this.exitListeners.push(listener);
            // No signal comes to a run that counts.
            else if (event !== "SIGINT") this.refuse(`process.on("${event}")`);
            return this.process;
        };
        return this.guarded("process", process, {
            argv,
            env: { ...ENVIRONMENT },
            get stdin() {
                return (stdin ??= fs.createReadStream("", { fd: 0, autoClose: false }));
            },
            stdout: new OutputStream(1, { autoClose: false }),
            stderr: new OutputStream(2, { autoClose: false }),
            on,
            once: on,
            exitCode: undefined,
            exit: (/** @type {unknown} */ code) => {
                if (code !== undefined) this.process.exitCode = code;
                this.exit();
                throw new Error("the program has exited");
            },
        });
    }

    /** @param {string} id */
    require(id) {
        const name = id.replace(/^node:/, "");
        if (name === "process" || name === "console") return this[name];
        if (name === "assert" || name === "assert/strict") return require(name);
        if (!builtinModules.includes(name)) this.refuse(`require("${id}")`);
        if (!this.modules.has(name)) {
            this.modules.set(name, this.guarded(name, require(name), name === "fs" ? this.fileFunctions() : {}));
        }
        return this.modules.get(name);
    }

    /** It may open files to read them, and write to its streams. */
    fileFunctions() {
        /** @type {Members} */
        const own = {};
        for (const name of ["appendFileSync", "writeFileSync", "writeSync"]) {
            own[name] = (/** @type {string | number} */ file, /** @type {unknown[]} */ ...rest) =>
                WRITABLE.includes(file) ? Reflect.get(fs, name)(file, ...rest) : this.refuse(`fs.${name}`);
        }
        own.openSync = (/** @type {string} */ name, flags = "r") => {
            if (this.hasEnded || !["r", "rs"].includes(flags)) this.refuse("fs.openSync");
            const file = fs.openSync(name, flags);
            this.cleanUps.set(file, () => fs.closeSync(file));
            return file;
        };
        own.closeSync = (/** @type {number} */ file) =>
            this.cleanUps.delete(file) ? fs.closeSync(file) : this.refuse("fs.closeSync");
        return own;
    }
}

module.exports = { Program, Run };
