// Swaps each colour in `before` for the one at the same place in `after`.

uniform vec4 before[16];
uniform vec4 after[16];

void mainImage(out vec4 fragColor, in vec2 fragCoord) {
    vec4 own = texture(iChannel0, fragCoord / iResolution.xy);
    fragColor = own;
    for (int index = 0; index < 16; index++) {
        // One that was not set is clear.
        if (before[index].a > 0.0 && distance(own.rgb, before[index].rgb) < 0.02) {
            fragColor = vec4(after[index].rgb, after[index].a * own.a);
        }
    }
}
