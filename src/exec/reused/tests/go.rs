use super::*;

/// One program holds many cases, since each build is slow. The first byte of the input chooses among them.
fn program(project: &Project, cases: &str) -> Runner {
    let source = format!(
        r#"package main
        import ("bufio"; "fmt"; . "os"; "sort"; "time")
        type int = int64
        var total, choice = first + second, read()
        var first, _ = fmt.Sscan("1", new(int))
        var (
            in, out = bufio.NewReader(Stdin), bufio.NewWriter(Stdout)
            table = map[byte][]int{{0: {{1, 2}}}}
            large [1 << 22]*int
            small [3]struct{{ order string }}
            quit = func() {{ Exit(259) }}
        )
        const second = 2
        func init() {{ small[0].order += "a" }}
        func read() byte {{ first, _ := in.ReadByte(); return first }}
        func depth(n int) int {{ if n == 0 {{ return 0 }}; return depth(n-1) + 1 }}
        func init() {{ small[0].order += "b"; if choice == '!' {{ quit() }} }}
        func main() {{
            defer out.Flush()
            fmt.Println(total, choice, table, large[0], large[1<<21], large[len(large)-1], small)
            total++; table[0][0]++; table[choice] = nil
            large[0], large[1<<21], large[len(large)-1] = new(int), new(int), new(int)
            _, _ = sort.Ints, time.Now()
            switch choice {{ {cases} }}
        }}"#
    );
    project.source("a.go", source)
}

#[test]
fn what_go_programs_commonly_do_is_reused_and_leaves_no_trace() {
    need!("go");
    let project = Project::new();
    let cases = r#"
        case 'a': var n int; fmt.Fscan(in, &n); fmt.Fprintln(out, depth(n))
        case 'b': fmt.Fprintln(out, "never flushed"); quit()
        case 'c': defer func() { fmt.Println(recover()) }(); panic("caught")
        case 'd': println("aside"); Stdout = Stderr; fmt.Println("aside"); Args = nil
        case 'e': text, _ := ReadFile("/dev/stdin"); fmt.Println(string(text), len(Args))"#;
    assert_served(&program(&project, cases), &["a 50000 unread", "b", "c", "d", "e é", "!"]);
}

#[test]
fn a_go_run_that_fails_or_could_leave_a_trace_is_left_to_a_plain_process() {
    need!("go");
    let project = Project::new();
    let cases = r#"
        case 'a': table[0][5] = 0
        case 'b': done := make(chan bool); go close(done); <-done
        case 'c': defer func() { recover() }(); fmt.Println(Setenv("LEFT", "1"))
        case 'd': select {}
        case 'e': Stdout.Close()
        case 'f': out.Write(make([]byte, 2<<20))
        case '1': for { total++ }
        case '2': time.Sleep(time.Hour)
        case '3': for { table[1] = append(table[1], 1) }
        case '4': for { fmt.Println("endless output") }"#;
    let program = program(&project, cases);
    assert_declined(&program, &["a", "b", "c", "d", "e", "f"]);
    assert_limits(&program, ["1", "2", "3", "4"]);
}

#[test]
fn a_go_generator_gets_its_arguments_and_the_random_numbers_of_a_new_process() {
    need!("go");
    let project = Project::new();
    let source = r#"package main; import ("fmt"; "math/rand"; "os"; "strings"; "time")
        func main() {
            if len(os.Args) == 1 { first := rand.Int(); rand.Seed(1); fmt.Println(first == rand.Int()); rand.Seed(1); return }
            rand.Seed(time.Now().UnixNano())
            fmt.Println(strings.Join(os.Args[1:], "|"), rand.Int())
        }"#;
    assert_served(&project.source("a.go", source), &[""]);
    assert_generates(&project.program("a.go -n"));
}
