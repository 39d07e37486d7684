use super::*;
use crate::exec::Twin;
use crate::exec::tests::languages::utf16;
use crate::exec::tests::twins::twin;

/// One program holds many cases, since each build and each start of a JVM is slow.
/// The first byte of the input chooses among them.
fn program(project: &Project, cases: &str) -> Runner {
    let source = format!(
        r#"import java.io.*;
        import java.util.*;
        public class Main {{
            static int runs;
            static class Inner {{ static List<Object> seen = new ArrayList<>(); }}
            static class Worker extends Thread {{ public void run() {{ System.out.println(++runs); }} }}
            enum Side {{ LEFT, RIGHT }}
            static int depth(int n) {{ return n == 0 ? 0 : depth(n - 1) + 1; }}
            public static void main(String[] arguments) throws Exception {{
                int choice = new FileInputStream(FileDescriptor.in).read();
                Inner.seen.add(choice);
                System.out.printf("%d é %s %.1f%n", runs++, Inner.seen, 1.5);
                switch (choice) {{ {cases} }}
            }}
        }}"#
    );
    project.source("Main.java", source)
}

#[test]
fn what_java_programs_commonly_do_is_reused_and_leaves_no_trace() {
    need!("javac");
    let project = Project::new();
    let cases = r#"
        case 'a': System.out.println(new Scanner(System.in).nextInt()); System.in.close(); System.out.close(); break;
        case 'b': try { System.exit(259); } finally { System.out.println("never"); }
        case 'c': new Thread(null, () -> System.out.println(depth(50000)), "", 1 << 28).start(); break;
        case 'd': new Thread(() -> { new Worker().start(); }).start(); break;
        case 'e': Thread exiting = new Thread(() -> System.exit(4));
            exiting.start(); exiting.join(); System.out.println("never"); break;
        case 'f': Locale.setDefault(Locale.GERMANY); System.out.printf("%.1f", 1.5); break;
        case 'g': System.setOut(new PrintStream(new BufferedOutputStream(new FileOutputStream(FileDescriptor.out))));
            System.out.print("flushed"); System.out.flush(); System.out.print("lost"); break;
        case 'h': new PrintWriter(System.out).print("lost"); System.setIn(null); break;
        case 'i': Reader in;
            try { in = new FileReader("absent.txt"); } catch (FileNotFoundException e) { in = new FileReader(FileDescriptor.in); }
            try (Writer out = new FileWriter(FileDescriptor.out)) { out.write(new BufferedReader(in).readLine()); }
            System.out.println("closed"); break;
        case 'j': if (System.getProperty("ONLINE_JUDGE") == null) System.setOut(new PrintStream("out.txt"));
            System.out.println(new BufferedReader(new FileReader(new File("Main.java"))).readLine());"#;
    let inputs = ["a 7 unread", "b", "c", "d", "e", "f", "g", "h", "i é", "j"];
    assert_eq!(compare_with_plain(&program(&project, cases), &inputs), [SERVED; 30]);
}

#[test]
fn a_java_run_that_fails_or_could_leave_a_trace_is_left_to_a_plain_process() {
    need!("javac");
    let project = Project::new();
    let cases = r#"
        case 'a': throw new IllegalStateException();
        case 'b': new Thread(() -> { throw new IllegalStateException(); }).start(); break;
        case 'c': System.out.write('x'); break;
        case 'd': try { System.out.println(System.setProperty("left", "1")); } catch (Throwable e) {} break;
        case 'e': System.out.println(new HashSet<>(Arrays.asList(new Inner(), new Inner())).size()); break;
        case 'f': System.out.println(new HashSet<>(Arrays.asList(Side.values())).size()); break;
        case 'g': System.out.println(new Worker().getName()); break;
        case 'h': try (Writer out = new FileWriter("log.txt", true)) { out.write('x'); } break;
        case 'j': System.out.println(new FileInputStream("/dev/stdin").read()); break;
        case 'i': Thread daemon = new Thread(() -> { while (true) runs++; });
            daemon.setDaemon(true); daemon.start();"#;
    let program = program(&project, cases);
    // The first run is audited, and so made twice.
    assert_eq!(run(&program, "", Start::Warm).start, SERVED);
    for input in ["a", "b", "c", "d", "e", "f", "g", "h", "j", "i"] {
        let starts = [input, ""].map(|input| run(&program, input, Start::Warm).start);
        assert_eq!(starts, [Start::Plain, SERVED], "{input}");
    }
    assert_eq!(std::fs::read_to_string(project.path("log.txt")).unwrap(), "x");
}

#[test]
fn a_java_run_meets_its_limits_and_the_next_is_unharmed() {
    need!("javac");
    let project = Project::new();
    let cases = r#"
        case 'a': while (true) runs++;
        case 'b': Thread.currentThread().join(); break;
        case 'c': Inner.seen.add(new long[20 << 20]); break;
        case 'd': while (true) System.out.println("endless output");
        default: System.out.print(String.join("|", arguments));"#;
    let program = program(&project, cases);
    assert_limits(&program, ["a", "b", "c", "d"]);
    let run = program.try_run(Call { args: &["a".into(), "".into()], ..call("") }, Conditions::fast(LIMITS));
    assert_eq!(run.map(|run| (text(&run.stdout), run.start)).unwrap(), ("0 é [-1] 1.5\na|".into(), SERVED));
}

/// One program serves for all of these, since each build takes many seconds.
#[test]
fn kotlin_is_reused_with_its_library_recurses_deeply_reports_a_dead_thread_and_is_checked() {
    need!("kotlinc");
    let source = r#"
        var runs = 0
        object Seen { val all = mutableListOf<Int>() }
        data class Item(val value: Int)
        fun down(n: Int): Int = if (n == 0) 0 else down(n - 1) + 1
        fun main() {
            val numbers = readLine()!!.split(" ").map { it.toInt() }
            if (numbers[0] == 4) return println(down(numbers[1]))
            if (numbers[0] == 5) return Thread { error(0) }.start()
            if (numbers[0] == 6) return println(numbers[1] * numbers[1])
            Seen.all += numbers
            val best by lazy { numbers.map(::Item).toHashSet().sortedBy { -it.value }.first() }
            println("${runs++} ${Seen.all.joinToString()} $best ${"%.1f".format(1.5)}")
            System.`in`.bufferedReader().use { println(it.readLines()) }
            if (numbers[0] == 2) kotlin.system.exitProcess(3)
            if (numbers[0] == 3) kotlin.concurrent.thread { println(runs) }
        }"#;
    let project = Project::new();
    let inputs = ["1 5\né\n", "2\nunread", "3 4"];
    let name = "-my $ol.kt";
    let program = project.source(name, utf16(source));
    assert_eq!(compare_with_plain(&program, &inputs), [SERVED; 9]);
    assert_eq!(output(&program, "4 2000000"), "2000000\n");
    let died = run(&program, "5", Start::Warm);
    assert_eq!(
        (died.ending, died.signature().cause()),
        (Ending::Exited(1), Some("java.lang.IllegalStateException"))
    );

    let checked = twin(&project, name, Twin::Checked).unwrap();
    assert_eq!(output(&checked, inputs[0]), output(&program, inputs[0]));
    let finding = run(&checked, "6 50000", Start::Plain).finding(name).unwrap();
    assert_eq!(finding, "-my $ol.kt:10: 50000 * 50000 overflows an int");
}
