//! What shaders are written with, and what they may not do.

use jamjack_shader::{BUILT_IN, compile};

fn with_body(items: &str, body: &str) -> String {
    format!("{items}\nvoid mainImage(out vec4 O, in vec2 U) {{\nO = vec4(0);\n{body}\n}}\n")
}

#[track_caller]
fn refusal(source: &str) -> String {
    compile("a.glsl", source).expect_err(source).to_string()
}

#[test]
fn the_built_in_shaders_are_cheap() {
    for (name, source) in BUILT_IN {
        let cost = compile(name, source).unwrap().program.cost;
        assert!(cost < 5000, "{name}: {cost}");
    }
}

#[test]
fn shadertoys_idioms_compile() {
    let cases = [
        (
            "",
            "O = vec4(0.5 + 0.5 * cos(iTime + (U / iResolution.xy).xyx + vec3(0, 2, 4)), 1.0);",
        ),
        (
            "#define R iResolution.xy\n#define S(a, b) smoothstep(a, b, length(U))",
            "U = (U + U - R) / R.y; O += S(.5, .4);",
        ),
        (
            "mat2 turn(float a) { float c = cos(a), s = sin(a); return mat2(c, -s, s, c); }",
            "vec3 p = U.xyy; p.xz *= turn(iTime); O.rgb = p;",
        ),
        ("", "U *= mat2(cos(iTime + vec4(0, 11, 33, 0))); O.xy = U;"),
        (
            "",
            "for (float i = 0.; i++ < 9.; U.x += i) O += sin(U.xyyx * i) / i;",
        ),
        (
            "",
            "float t, d, i; for (O *= i; i++ < 50.; t += d) d = length(U * t) - 1., O += .01 / d;",
        ),
        (
            "struct Hit { float t; vec3 n; };\nHit nearer(Hit a, Hit b) { if (a.t < b.t) return a; return b; }",
            "O.xyz = nearer(Hit(1., U.xyy), Hit(U.x, vec3(0))).n;",
        ),
        (
            "const vec3 C[2] = vec3[](vec3(1), vec3(0, 1, 0));",
            "O.rgb = C[int(U.x) % 2];",
        ),
        (
            "void fold(inout vec2 p) { p = abs(p) - 1.; }",
            "vec3 p = U.xyx; fold(p.xz); fold(U); O.xy = p.xy + U;",
        ),
        (
            "float f(float x) { return x; }\nfloat f(vec2 x) { return x.y; }",
            "O.x = f(U) + f(1.) + fwidth(U.x) + dFdx(U.y);",
        ),
        (
            "",
            "O = texture(iChannel0, U) + textureLod(iChannel1, U, 0.) + texelFetch(iChannel2, ivec2(U), 0);",
        ),
        (
            "vec4 tap(sampler2D s, vec2 at) { return texture(s, at / vec2(textureSize(s, 0))); }",
            "O = tap(iChannel1, U / iChannelResolution[1].xy);",
        ),
        (
            "#define ZERO min(iFrame, 0)",
            "for (int i = ZERO; i < 4; i++) { if (U.x > iMouse.x) continue; O.x += .1; }",
        ),
        (
            "",
            "float t = 0.; while (t < 9.) { t += U.x; } do { t -= 1.; } while (t > 0.); O.x = t;",
        ),
        (
            "precision highp float;\nfloat seed = 0.;\nvec3 light = normalize(vec3(1, 2, 3));",
            "seed++; O.rgb = light * seed;",
        ),
        (
            "",
            "uvec2 q = floatBitsToUint(U) * uvec2(1597334673U, 3812015801U); O.x = float((q.x ^ q.y) >> 8u);",
        ),
        (
            "",
            "switch (int(U.x)) { case 0: O.x = 1.; break; default: O.y = 1.; } if (U.y < 0.) discard;",
        ),
        (
            "",
            "O.xy = gl_FragCoord.xy / iResolution.xy; O.z = mod(atan(U.y, U.x), 2.) + step(1., U).x + tanh(U.x);",
        ),
        (
            "",
            "mat3 m = mat3(1); O.xyz = inverse(m) * transpose(m)[0] + reflect(U.xyy, m[1]) + mix(U.xyy, U.xxx, U.x > 0. ? 1. : 0.);",
        ),
        (
            "float map(vec3 p);\nfloat shade(vec3 p) { return map(p); }\nfloat map(vec3 p) { return length(p); }",
            "O.x = shade(U.xyy);",
        ),
        (
            "// été ☀\n/* uniform float not_one; */",
            "float sample = 1., buffer = 2., shared = 3.; O.x = sample + buffer + shared;",
        ),
        (
            "#if HW_PERFORMANCE == 0\n#define AA 1\n#else\n#define AA 2\n#endif",
            "for (int m = 0; m < AA; m++) for (int n = 0; n < AA; n++) O += 1.;",
        ),
        (
            "",
            "O = vec4(mix(U, U.yx, lessThan(U, vec2(1))), any(isnan(U)), clamp(1, 0, 2)); O.x++; O[1] -= 1.;",
        ),
        ("float wave = sin(iTime);", "O.x = wave;"),
    ];
    let failed = cases.iter().filter_map(|(items, body)| {
        Some(format!(
            "{body}\n  {}",
            compile("a.glsl", &with_body(items, body)).err()?
        ))
    });
    assert_eq!(Vec::from_iter(failed).join("\n"), "");
}

#[test]
fn parameters_and_images_are_found_by_name() {
    let items = "uniform float a = 1., b;\nuniform highp vec3 c[3];\nuniform sampler2D noise;\n#if 0\nuniform int gone;\n#endif";
    let shader = compile(
        "a.glsl",
        &with_body(items, "O = texture(noise, U) + texture(iChannel1, U);").replace('\n', "\r\n"),
    )
    .unwrap();
    let parameters = Vec::from_iter(
        shader
            .interface
            .parameters
            .iter()
            .map(|(name, first, count)| (&**name, *first, *count)),
    );
    assert_eq!(
        parameters,
        [
            ("iTime", 0, 1),
            ("iMouse", 1, 1),
            ("a", 2, 1),
            ("b", 3, 1),
            ("c", 4, 3)
        ]
    );
    assert_eq!(
        shader.interface.images,
        [("iChannel1".into(), 1), ("noise".into(), 2)]
    );
    assert!(!shader.program.reads_source);
}

#[test]
fn a_mistake_has_its_line() {
    for body in [
        "O = nothing;",
        "O.x = ;",
        "O = U;",
        "O.x = length(1., 2.);",
        "float jj_fuel;",
        "O.x = U.z;",
    ] {
        let said = refusal(&with_body("uniform float a;", body));
        assert!(said.starts_with("a.glsl:4:"), "{body}: {said}");
    }
    assert!(refusal("float a;").contains("no `void mainImage"));
}

#[test]
fn none_of_its_own_text_is_passed_on() {
    let text = compile(
        "a.glsl",
        &with_body(
            "// secret\n#define SECRET 2.\n#pragma secret",
            "O.x = SECRET * U.x;",
        ),
    )
    .unwrap()
    .program
    .text;
    assert!(
        !text.to_lowercase().contains("secret") && !text.contains('#'),
        "{text}"
    );
}

#[test]
fn what_is_endless_or_huge_is_refused_by_its_limit() {
    let doubling: String = (1..40)
        .map(|n| {
            format!(
                "float f{n}(float x) {{ return f{0}(x) + f{0}(-x); }}\n",
                n - 1
            )
        })
        .collect();
    let macros: String = (1..40)
        .map(|n| format!("#define M{n} M{0} M{0}\n", n - 1))
        .collect();
    let cases = [
        (
            "",
            "while (true) { O += 1.; }",
            "a.glsl:4:1: this loop never ends",
        ),
        ("", "for (;;) O += 1.;", "never ends"),
        ("", "while (U.x > 0.) {}", "never ends"),
        ("", "for (int i = 0; i < 9; i--) O += 1.;", "never ends"),
        (
            "",
            "for (int i = 0; i < 1000000000; i++) O += 1.;",
            "limit of 1000000 operations",
        ),
        (
            "",
            "for (int i = 0; i < 999; i++) for (float j = 999.; j > 0.; j -= 1.) O += j;",
            "limit of 1000000 operations",
        ),
        (
            &format!("float f0(float x) {{ return x; }}\n{doubling}"),
            "O.x = f39(U.x);",
            "limit of 40000 operations",
        ),
        (
            &format!("float f0(float x) {{ return sin(x); }}\n{doubling}"),
            "O.x = f10(U.x);",
            "limit of 40000 operations",
        ),
        (
            &format!("#define M0 O += 1.;\n{macros}"),
            "M39",
            "limit of 100000 tokens",
        ),
        (
            "",
            "vec4 many[1000000]; O = many[int(U.x)];",
            "limit of 32 KB",
        ),
        (
            "",
            &format!("O.x = {}1.{};", "(".repeat(5000), ")".repeat(5000)),
            "64 deep",
        ),
        ("uniform vec4 many[99];", "", "62 values"),
        (
            "layout(location = 0) in vec4 other;\nlayout(binding = 0) buffer B { float x; };",
            "O.x = x;",
            "a.glsl",
        ),
        (
            "float f(float x) { return f(x); }",
            "O.x = f(1.);",
            "a.glsl",
        ),
    ];
    for (items, body, cause) in cases {
        let said = refusal(&with_body(items, body));
        assert!(
            said.contains(cause),
            "{}: {said}",
            &body[..body.len().min(80)]
        );
    }
}

#[test]
fn every_loop_runs_on_fuel_and_a_counted_one_has_enough() {
    let cost = |body| {
        let program = compile("a.glsl", &with_body("", body)).unwrap().program;
        assert_eq!(
            program.text.matches("while(true)").count(),
            program.text.matches("jj_fuel = (").count()
        );
        program.cost
    };
    assert_eq!(cost("while (O.x < U.x) O.x -= 1.;"), 1_000_000);
    assert!((1000..5000).contains(&cost("for (int i = 0; i < 100; i++) O += U.xyxy;")));
}
