use super::fake::{FakeClock, LIMITS, ends, prints, taking};
use super::*;

/// What became of each of the inputs `1 0`, `1 1` and so on, judged in batches of `size`.
fn outline(judge: &mut Judge, answer_from: &AnswerFrom, size: usize) -> Vec<String> {
    let inputs: Vec<String> = (0..6).map(|value| format!("1 {value}")).collect();
    let tasks: Vec<Task> = inputs.iter().map(|input| Task { input: input.as_bytes(), answer_from }).collect();
    let mut outline = Vec::new();
    while outline.len() < tasks.len() {
        let batch = &tasks[outline.len()..tasks.len().min(outline.len() + size)];
        outline.extend(judge.judge(batch, &[0], Settings::fast(LIMITS)).into_iter().map(
            |result| match result {
                Err(_) => "fault".into(),
                Ok(Evaluation { refusal: Some(_), .. }) => "refused".into(),
                Ok(Evaluation { reference_crash: Some(_), .. }) => "reference crashed".into(),
                Ok(evaluation) => {
                    evaluation.into_failures().next().map_or("passed".into(), |it| it.1.verdict.words())
                }
            },
        ));
    }
    outline
}

#[test]
fn a_batch_of_any_length_gives_each_input_the_same_evaluation() {
    let clock = FakeClock::default();
    let mut judge = clock.judge(|seen| prints(seen.sum().min(4)));
    judge.validators.push(clock.program(Role::Validator, |seen| match seen.sum() {
        1 => ends(Ending::Exited(43)),
        2 => ends(Ending::Signalled(libc::SIGSEGV)),
        _ => ends(Ending::Exited(42)),
    }));
    judge.reference = Some(clock.program(Role::Reference, |seen| match seen.sum() {
        3 => ends(Ending::Exited(1)),
        sum => prints(sum),
    }));
    for size in 1..=6 {
        assert_eq!(
            outline(&mut judge, &AnswerFrom::Reference, size),
            ["passed", "refused", "fault", "reference crashed", "passed", "wrong answer"]
        );
    }
}

#[test]
fn where_the_reference_is_too_slow_a_limit_counts_only_on_a_chosen_input_but_a_crash_always() {
    let clock = FakeClock::default();
    let mut judge = clock.judge(|seen| match seen.sum() {
        0 => taking(9000, prints(0)),
        1 => ends(Ending::Exited(1)),
        _ => prints("anything"),
    });
    judge.reference = Some(clock.program(Role::Reference, |_| taking(9000, prints(0))));
    assert_eq!(outline(&mut judge, &AnswerFrom::Reference, 6)[..3], ["passed", "runtime error", "passed"]);
    assert_eq!(
        outline(&mut judge, &AnswerFrom::ReferenceIfAble, 6)[..3],
        ["time limit", "runtime error", "passed"]
    );
}

#[test]
fn a_trusted_program_that_crashes_only_when_run_fast_is_not_at_fault() {
    let clock = FakeClock::default();
    let mut judge = clock.judge(|seen| prints(seen.sum()));
    judge.reference = Some(clock.program(Role::Reference, |seen| {
        if seen.plain { prints(seen.sum()) } else { ends(Ending::Exited(1)) }
    }));
    assert_eq!(outline(&mut judge, &AnswerFrom::Reference, 6), ["passed"; 6]);
}
