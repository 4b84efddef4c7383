// Blurs by `radius` logical pixels, up to about 8. For more, blur a smaller layer.
#pragma margin 8

uniform float radius = 2.0;

void mainImage(out vec4 fragColor, in vec2 fragCoord) {
    const float GOLDEN_ANGLE = 2.39996;
    const int TAPS = 24;
    vec4 sum = vec4(0.0);
    float weights = 0.0;
    for (int tap = 0; tap < TAPS; tap++) {
        // A sunflower's seeds cover a disc evenly.
        float out_by = sqrt((float(tap) + 0.5) / float(TAPS));
        float angle = float(tap) * GOLDEN_ANGLE;
        vec2 offset = vec2(cos(angle), sin(angle)) * out_by * radius * iScale;
        vec4 color = texture(iChannel0, (fragCoord + offset) / iResolution.xy);
        float weight = exp(-2.0 * out_by * out_by);
        // Weighed by opacity, so that clear pixels darken nothing.
        sum += vec4(color.rgb, 1.0) * color.a * weight;
        weights += weight;
    }
    fragColor = vec4(sum.rgb / max(sum.a, 0.0001), sum.a / weights);
}
