//! The phrases that are understood: one row for each, with its pattern and what it means.
//!
//! A sentence is cut from left to right into the longest phrases; of two as long, the earlier row wins.
//! `pattern` explains how the rows are written.

pub mod meaning;
pub mod pattern;
pub mod sentence;

use self::meaning::Meaning::{self, *};
use self::meaning::{GraphTrait, Sort};

pub const SHORTHANDS: &[(&str, &str)] = &[
    ("@ordinal", "(first|second|third|fourth|fifth|sixth|seventh|eighth|ninth)"),
    ("@next", "(next|following|subsequent|last|remaining|further|other)"),
    ("@which", "(@ordinal|@next|only|single|one|sole|final|separate|first and [the] only|only one)"),
    ("@input", "[the] [standard] input [data|file]"),
    (
        "@test",
        "(test case~|testcase~|test~|case~|[input] data set~|dataset~|set~ of input [data]|input set~|test set~|scenario~)",
    ),
    (
        "@part",
        "[the description~ of|description~ of] (each|the|a|every|one|this|[the] ith) (@test|query|description|set|block) [description]",
    ),
    ("@is", "(is|are|be|will be|must be|should be|being|equal~|(is|are) equal to|equals to|lie~|will lie)"),
    (
        "@not",
        "(not|no|can not|doesn't|does't|does not|does no|do not|don't|won't|will not|never|cannot|can't|must not|should not)",
    ),
    (
        "@at_most",
        "(at most|up to|upto|@not [be] (exceed~|exceeding|(greater|more|larger|longer|bigger|higher) (than|that|then))|(less|smaller) (than or equal to|or equal to))",
    ),
    (
        "@promise",
        "([it is|it's|it is also|you are|in is] guaranteed [,] [that]|(is|are) guaranteed to|(you|we) (can|may) [also|safely] assume [that]|it (can be|may be|is) assumed [that]|we guarantee [that]|it is (ensured|promised) that|additional constraint~ [on @input] [:])",
    ),
    ("@latin", "(english|latin|roman)"),
    ("@letters", "(letter~|character~|alphabet~|symbol~|alphabet letter~) [(of|from) [the] @latin alphabet]"),
    ("@lower", "(lowercase|lower case|small|lower)"),
    ("@upper", "(uppercase|upper case|capital|upper|big|large)"),
    ("@distinct", "[pairwise|mutually] (distinct|different|unique)"),
    ("@loop", "(self loop~|loop~|selfloop~|self edge~)"),
    (
        "@multi",
        "((multiple|multi|parallel|duplicate|double|repeated|duplicated) (edge~|road~|wire~|bridge~|connection~)|multiedge~)",
    ),
    ("@none", "(no|without|neither|@not (contain|have|has) [any])"),
    (
        "@edge",
        "(edge~|road~|connection~|flight~|path~|street~|route~|friendship~|bridge~|corridor~|tunnel~|link~|railway~|passage~|cable~)",
    ),
    (
        "@any",
        "(any|every|each|all|two|a pair of) [two|other|pair~ of] [of the|the] [distinct|different|other]",
    ),
    ("@somehow", "[[,] [by|by only] (using|via|through|along|traversing|following|moving|by|with) ..]"),
    ("@query", "(query|queries|operation~|event~|request~|command~)"),
    (
        "@cell",
        "[occurrence~ of|character|letter|symbol|(square~|cell~) [represented as|with|marked|containing]]",
    ),
    ("@gap", "[a|one|exactly one] [single] (space~|whitespace~|blank~|space character~)"),
];

/// Every row, with those about the lines of the input first.
pub fn rows() -> impl Iterator<Item = &'static (&'static str, Meaning)> {
    super::layout::phrases::PHRASES.iter().chain(PHRASES)
}

#[rustfmt::skip]
const PHRASES: &[(&str, Meaning)] = &[
    ("—|-|:|denote~|denoting|represent~|representing|describe~|describing|indicate~|indicating|meaning|mean~|showing|show~|specifying|corresponding|correspond~|(which|that|they|these) (is|are) the|[the] (number|amount|quantity|count) of [distinct|different]", Describes),

    // What the values are.
    ("integer number|integer|number|int|value|integer value", Noun(Sort::Number)),
    ("integer numbers|whole numbers|integers|numbers|ints|values|integer values|element~", Noun(Sort::Numbers)),
    ("pair~ of (integer~|numbers|integer numbers)|pair", Noun(Sort::Pair)),
    ("(real|decimal|floating point) [number~|value~]|reals", Noun(Sort::Real)),
    ("string|word|text|character string", Noun(Sort::String)),
    ("strings|words", Noun(Sort::Strings)),
    ("character~|char~|symbol~|letter~|one of [the] <e> (characters|symbols|letters)", Noun(Sort::Characters)),
    ("[integer] (sequence~|array~|list)", Noun(Sort::Sequence)),
    ("graph~|edges", Noun(Sort::Graph)),
    ("[between] (@lower [@latin]|@latin @lower) @letters", Letters("a-z")),
    ("(@upper [@latin]|@latin @upper) @letters", Letters("A-Z")),
    ("[@latin] (@lower (and|or|/|and / or) @upper|@upper (and|or|/|and / or) @lower) [@latin] @letters", Letters("a-zA-Z")),
    ("@latin [alphabet] (letter~|alphabet~)", Letters("a-zA-Z")),
    ("first <constants> ([@lower] @latin @letters|[@lower] letters (of|from|in) [the] [@latin] alphabet)", Letters("a-z")),
    ("question mark~", Letters("?")),
    ("[with] [ascii] code~ (between|from) <e> [{ <text> }] (and|to) <e>", Codes),
    ("dot~|period~|full stop", Letters(".")),
    ("underscore~|underline~", Letters("_")),
    ("letter~ of the @latin alphabet", Letters("a-zA-Z")),
    ("[decimal] digit~", Letters("0-9")),
    ("binary|bitstring~|bit~|(zeros|zeroes) (and|or) ones|ones (and|or) (zeros|zeroes)", Letters("01")),
    ("[round] (brackets|parentheses|bracket)", Letters("()")),

    // What is spoken of.
    ("<condition>", Condition),
    ("if <condition> [,] [then|than] [either] <condition>|<condition> implies <condition>", Implies),
    ("<condition> [,] (if|when|whenever|for (each|all|every) <names> (such that|with)) (<condition>|{ <condition> })", ImpliedBy),
    ("(if|when|whenever|whether|unless) [<condition>]|if (it|the (type|first (number|integer))|the @query type) (is|equals|is equal to) <constants>|if <e> (is|equals|is equal to) <constants>|if [the] [ith] @query (is|has) [of] [the] (type <constants>|@ordinal type)|at least one of|either of|otherwise|except", If),
    ("there (is|exists|are) [at least one|one or more|a|an|some] [integer|index] (<names> [{ <condition> }]|<condition>) (such that|with|for which) <condition>|(for|at least one of) (some|at least one) <names> [,] <condition>", Exists),
    ("<names>", Terms),
    ("<constants>", Terms),
    ("they|it|(each|every) (point|pair)|(each|all|both) of (them|which)|points|pairs|names|coordinates|positions|segments|cells", Pronoun),
    ("(all|every|each) [the|of the] [given] ([numerical] (value~|number~|integer~) [given] (in|of) @input|input (value~|number~)|inputs|input)", Everything),
    ("[the] [string] (length~|size) of", LengthOf),
    ("[the] first (character|letter|digit|symbol) (of|in)", FirstOf),
    ("[the] last (character|letter|digit|symbol) (of|in)", LastOf),
    ("(of|with|whose|its|their) [a|the] (length~|size)|length~", Length),
    ("[the] [total] (sum~|total) [of] [all] [the] [value~ [of]|product~]", SumOf),
    ("[let] <e> be the sum of <e>", Defines),
    ("[the|their] (total|combined|summary|overall|sum of [the|all] [string]|total sum of [the]) length~ [of]", TotalLength),
    ("[value~] (over|across|for|in|among|from|on|of|through|amongst|throughout) [all|all the|all of the|the] [<e>] [_ of all] (@test|queries|inputs|sets) [in (a|the|one|each) [single] (test|input|file) [file]]|(in|for|within|per) (a single|each|one|a|all) (input [file|data]|[test] file)|in (one|a single) test", OverTests),
    ("(for|in) [each|all|every|a|the] @query of [the] type~ <constants>|(for|in) [each|all|every|a|the] type~ <constants> @query", OfKinds),
    ("(for|in) [each|all|every|a|the] @query (of|in) [the] @ordinal [(and|or|,) @ordinal] (type~|kind~|format)|(for|in) [the] @ordinal (type|kind) of @query", OfKinds),

    // Limits, where `x` is what is spoken of, and `p` and `q` are the slots.
    ("[(in|within|belong~ to) [the] range|ranging|range~] (between|from) <e> (and|to|through) <e>|<e> (to|through) <e>|(in|within) [the] range [of] <e> (to|and) <e>", Says("p ≤ x ≤ q")),
    ("between <e> and <e> [,] [inclusive] [,] or <e>", Says("p ≤ x ≤ q or x = r")),
    ("(in|within|from|belong~ to|fit~ (in|into)) [the] (range|segment|interval) <interval>", Says("p_0 ≤ x ≤ p_1")),
    ("(@at_most|≤) <e>|<e> or less", Says("x ≤ p")),
    ("at least <e> [,] (and|but) @at_most <e>", Says("p ≤ x ≤ q")),
    ("(at least|@not [be] (less|smaller|shorter|fewer) than|(greater|more|larger) than or equal to|≥) <e>|<e> or (more|greater)", Says("x ≥ p")),
    ("[strictly] ((less|smaller|fewer) than|below|<) <e>", Says("x < p")),
    ("([strictly] (greater|more|larger) than|>) <e>", Says("x > p")),
    ("(@not exceed~|@not exceeding|at most|not greater than) <e> (by|in) [their|its] absolute (value~|magnitude)|absolute value~ [that] [is] (at most|@not exceed~|@not exceeding) <e>", Says("abs(x) ≤ p")),
    ("positive|natural", Says("x ≥ 1")),
    ("non negative|nonnegative", Says("x ≥ 0")),
    ("non zero|nonzero", Says("x ≠ 0")),
    ("non empty|nonempty|@not [be] [an] empty", Says("len(x) ≥ 1")),
    ("even", Says("x mod 2 = 0")),
    ("odd", Says("x mod 2 = 1")),
    ("[of] even length", Says("len(x) mod 2 = 0")),
    ("(multiple~ of|divisible by) <e>", Says("x mod p = 0")),
    ("(not|neither|nor) [a] (multiple of|divisible by) <e>", Says("x mod p ≠ 0")),
    ("neither the sum of <e> nor [the] sum of <e> [(over|across) all @test] exceeds <e>", Says("sum(p) ≤ r and sum(q) ≤ r")),
    ("(divisor of|divides) <e>", Says("p mod x = 0")),
    ("(is not|are not|isn't|@not [be] equal to|none of them is) <e>", Says("x ≠ p")),
    ("[contain~|containing|has|have|there is|there are] at least <e> @cell <text>", Says("count(x, q) ≥ p")),
    ("[contain~|containing|has|have|there is|there are] exactly <e> @cell <text>", Says("count(x, q) = p")),
    ("[contain~|containing|has|have|there is|there are] at most <e> @cell <text>", Says("count(x, q) ≤ p")),
    ("at least one of <names> is <text>", Says("count(x, q) ≥ 1")),
    ("<e> <text> ['] s|<e> (square|cell) represented as <text>", Says("count(x, q) = p")),
    ("one <text>", Says("count(x, p) = 1")),
    ("<text> (occurs|appears|exists) exactly once", Says("count(x, p) = 1")),
    ("(@not (begin|start) with [a] <constants>)", Says("x_1 ≠ p")),
    ("(@not (contain|have) [any]|without [any]|no|with no) [extra|unnecessary] leading (zero~|zeroes)", NoLeadingZero),
    ("[with] (at most|up to|no more than|not more than) <e> (digits after [the] [decimal] point|decimal places|decimals)", Decimals { is_exact: false }),
    ("[with] [exactly] <e> (digits after [the] [decimal] point|decimal places|decimals)", Decimals { is_exact: true }),
    ("prime~", Prime),
    ("power of [number] <e>", PowerOfTwo),
    ("coprime|relatively prime", Coprime),
    ("@distinct|without (repeating|repetitions|repeats|duplicates)", Distinct),
    ("no two [given|of the] _ (coincide|are (the same|equal|identical|at the same (point|position|place|location)))|there are no [two] (equal|identical|same|coinciding|duplicate) _|all [the] [given] [<e>] _ [_] [(in|of|within) (@input|_ _)] (are @distinct|have @distinct (coordinates|positions))|no two _ [will] (occupy|stand on|share|have|are (in|on|at)|are located (in|at)) (the same|one) (place|cell|square|point|position|coordinates|location)|no pair [of _] (occurs|appears|is given) [in @input] (twice|more than once) [in @input]|no _ (appears|occurs|is given|is listed) (twice|more than once)", NoneTwice),
    ("(there (is|are|will be|exists)|there's|[@input] contains) (at least one|one or more|a) (@query (of|with|in) ([the] @ordinal (type|kind|format)|type <e>)|type <e> @query)|at least one @query (is of|has) ([the] @ordinal type|type <e>) [is given]|at least one @query in the format <form>", HasKind),
    ("[sorted|given|listed] [in] [the] (strictly (increasing|ascending)) [order]", Sorted("<")),
    ("[sorted|given|listed] [in] [the] (increasing|ascending) [order]", Sorted("<?")),
    ("[sorted|given|listed] [in] [the] (non (decreasing|descending)|nondecreasing) [order]|sorted", Sorted("≤")),
    ("[sorted|given|listed] [in] [the] (strictly (decreasing|descending)) [order]", Sorted(">")),
    ("[sorted|given|listed] [in] [the] (non (increasing|ascending)|nonincreasing) [order]", Sorted("≥")),
    ("[form~ a] permutation~ [of [the] [integers|numbers] [from] <e> (to|through) <e>]", Permutation),
    ("[form~ a] (permutation~|rearrangement|anagram) of [the] [integers|numbers] (<constants>|<e>) [elements|integers|numbers]|obtained by (permuting|rearranging) <e>", Permutation),
    ("palindrome~|palindromic", Palindrome),
    ("[of] [the] (same|equal) length~", SameLength),
    ("(each|every) (integer|number) (from|between) <e> (to|and) <e> (occurs|appears|is present) exactly once", Occurs(1)),
    ("(each|every) (integer|number) (from|between) <e> (to|and) <e> (occurs|appears|is present) exactly twice", Occurs(2)),
    ("so (is|are) <names>", Likewise),
    ("(regular|balanced|correct|valid) (bracket|parenthesis|parentheses) (sequence|string)", Balanced),

    // Graphs.
    ("[[the] [given|these] (edges|graph|input|roads|connections) ..] [form~|represent~|describe~|constitute~] [a] [valid|correct|rooted|weighted|directed] tree~ [structure]|(there (is|exists)|connected by) (exactly one|a unique|only one|a single) [simple] (path|route|way)", Graph(&[GraphTrait::Tree])),
    ("connected (by|with|to|component~|via)|(simple|directed) (path~|cycle~)", Prose),
    ("connected", Graph(&[GraphTrait::Connected])),
    ("strongly connected", Graph(&[GraphTrait::StronglyConnected])),
    ("simple", Graph(&[GraphTrait::NoLoop, GraphTrait::NoRepeat])),
    ("acyclic|dag|@none [directed] cycle~", Graph(&[GraphTrait::Acyclic])),
    ("forest", Graph(&[GraphTrait::Acyclic])),
    ("bipartite", Graph(&[GraphTrait::Bipartite])),
    ("@none (@loop (and|or|nor|, and|, or|,) [no] @multi|@multi (and|or|nor|, and|, or|,) [no] @loop)", Graph(&[GraphTrait::NoLoop, GraphTrait::NoRepeat])),
    ("@none @loop|[there (is|are)] no _ (connect~|connecting|join~|go~|goes|lead~) .. (to|with) itself|(each|every|a) @edge [always] (connects|joins|(is|will be _) between) two (different|distinct) _", Graph(&[GraphTrait::NoLoop])),
    ("@none @multi|[there (can|will) be] (at most|no more than|not more than) one [direct] _ [_] [directly] (between|connecting|connects) @any _|between @any _ [,] there (is|can be|exists) (at most|no more than) one @edge|@any _ (is|are) [directly] connected (by|with) (at most|no more than) one @edge|@any _ (has|have) (at most|no more than) one _ [(connecting|between) them]|between @any _ (at most|no more than) one _ exists|no pair <e> will repeat|no @edge .. (appears|occurs|is given|is listed) (twice|more than once)|no two @edge share the same endpoints|no two @edge connect the same (pair of|two) _", Graph(&[GraphTrait::NoRepeat])),
    ("((one|you|we) can|it is possible to|it's possible to|there is a way to) (travel|get|go|reach|move|walk|pass|drive) (between @any _|from (@any|one) _ to @any [_]|(to @any _|@any _) from @any [_]) @somehow", Graph(&[GraphTrait::Reachable])),
    ("@any _ (is reachable|can be reached|are reachable) from @any [_] @somehow|there (is|exists) [a|at least one] [direct or indirect] (path|route|way) between @any _ @somehow|from @any _ [,] ((one|you) can|it is possible to) (reach|(get|travel|pass|go) to) @any [_] @somehow", Graph(&[GraphTrait::Reachable])),
    ("(@any _ (is reachable|are reachable|can be reached)|(one|you) can (reach|get to) @any _) from (the capital|_ <e>) @somehow", Graph(&[GraphTrait::FromFirst])),
    ("(for|between) any two _ [<names>] [,] (it is possible to|one can|you can|we can) (travel|get|go|reach) from .. to .. @somehow", Graph(&[GraphTrait::Reachable])),

    // How the rest of the sentence is to be taken.
    ("@promise|保证|гарантируется [, что]", Promise),
    ("(may|can) (not|never|be no|be at most|have no|have at most|contain at most)|(is|are) always <constants>", Prose),
    ("(may|can) (only|vary|range)", Filler),
    ("not necessarily|(is|it's|are) not guaranteed|(may|can|might|could) [also|possibly] _|possibly|(does|do) not have to|[may|might] @not fit|(is|are|it's) allowed|(is|are) not required|not (bounded|limited)|there (is|are) no [additional] (limit~|constraint~|restriction~|bound~|guarantee~)|it is possible (that|for)", Permits),
    ("it can be (shown|proved|proven)|(under [the] [given|these|problem|problem's|above]|(within|with) [the] given) (constraints|constrains|conditions|restrictions)|for (all|any|every) (valid|possible) input~|((we|one) can|it is possible to) (show|prove)", Proved),
    ("(different|identical|equal|same) _ (correspond|are (represented|denoted)|represent|denote)|you should (find|print|output)|in other words|, that is|that is (,|:)|for example|@not contain [any] other (characters|symbols)|please|in hacks|for hacks|pretests|no extra limitations|(fixed|added|modified) [at] <e>", Remark),
    ("(where|here) [,] <names> (denote~|represent~|mean~|stands for|(is|are) the)|<names> (is|are) the length~ of", Describes),
    ("@is|is one of [the following]|either", Is),
    (",|;|and|where|here|such that|satisfying|satisfies|satisfy|also|additionally|moreover|furthermore|in addition|note that|but", Pause),
    ("(separated|delimited) (by|with) @gap|[single] (space|whitespace) (separated|delimited)|spaced|(without|contains no|@not contain) [any] (spaces|separators)|(in|on) <e> separate lines|(one|each) (per|on a|in a|on each) [separate|single] line|[(one|single) _] per line", Filler),
    ("(for|in) (each|all|every|any) (@query|@test)|for (each|all|every|any) <names> from <e> to <e>|(for|over) [each|all|every|any] [valid] [integer~|pair~ [of (points|indices|vertices)]|point|index]", ForAll),
    ("入力は全て整数|入力はすべて整数|入力は全て整数である|入力はすべて整数である|入力される値は全て整数|入力される値はすべて整数|入力される値は全て整数である|は整数|は整数である|はいずれも整数である|。|对于 <e> [mod] (的数据|数据|的测试数据)|对于所有数据|对于所有的数据|对于全部数据|对于所有测试数据|对于所有测试点|满足|且", Filler),
    ("if (provided|given)|with <e> vertices and <e> edges|in the same (order|way|format|form)|decimal (record|notation) of|all (values|numbers) in @input (except [for]|other than) <names> are integers", Filler),
    ("in @input|@input|given|(as|in the) following|inclusive|inclusively|respectively|undirected|directed|weighted|unweighted|bidirectional|exactly|only|single|both|each|every|all|the|a|an|of|in|to|among|[whole] grid|with|' s|constraint|condition|inequality|satisfied|true|held|met|limits|combined|initially|strictly|[the] second and subsequent|[in] (any|arbitrary|no particular) order|or|and / or|itself|that|which|will|hold~|always|also|this|these|more|another|initial|.", Filler),
];

/// Nouns for things that two values give.
pub const PAIRS: &str = "square point points pair pairs cell cells edges roads segments range ranges intervals coincide position location place positions coordinates";

/// Nouns for the two values of an interval or an edge, each on its own.
pub const ENDS: &str = "ends endpoints borders";

/// Words that may restrict the input wherever they stand in its description.
pub const STRONG_CUES: &str = "guarantee guaranteed guarantees never always \
    convex coincide collinear symmetric unique uniquely lexicographically clockwise counterclockwise anticlockwise \
    randomly valid consistent doubtful различны";

/// Words that may restrict the input in a sentence that does not say what a line holds.
pub const WEAK_CUES: &str = "no not none neither nor never doesn't don't won't cannot can't must always least most \
    than once twice same exist exists valid correct enough fit fits within any ordered \
    intersect overlap constraint constraints limits reachable divisible exceed exceeds exceeding equal connected entirely";
