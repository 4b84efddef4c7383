// Burns it away in patches, as `amount` goes from 0 to 1.

uniform float amount = 0.5;
// The width of a patch, in logical pixels.
uniform float size = 5.0;
// The colour of the burning edge, and its share of the whole.
uniform vec4 color = vec4(1.0, 0.6, 0.15, 1.0);
uniform float edge = 0.12;

// On integers, so that every driver burns the same patches.
float chance(ivec2 cell) {
    uint bits = uint(cell.x) * 0x9e3779b1u ^ uint(cell.y) * 0x85ebca77u;
    bits = (bits ^ bits >> 15) * 0x2c1b3c6du;
    return float((bits ^ bits >> 13) & 0xffffu) / 65535.0;
}

float patches(vec2 at) {
    ivec2 cell = ivec2(floor(at));
    vec2 blend = smoothstep(0.0, 1.0, fract(at));
    float below = mix(chance(cell), chance(cell + ivec2(1, 0)), blend.x);
    float above = mix(chance(cell + ivec2(0, 1)), chance(cell + ivec2(1, 1)), blend.x);
    return mix(below, above, blend.y);
}

void mainImage(out vec4 fragColor, in vec2 fragCoord) {
    fragColor = texture(iChannel0, fragCoord / iResolution.xy);
    vec2 texel = floor(fragCoord) + 0.5;
    float left = patches(texel / (size * iScale)) + edge - amount * (1.0 + edge);
    fragColor.rgb = mix(fragColor.rgb, color.rgb, left < edge ? color.a : 0.0);
    fragColor.a *= left > 0.0 ? 1.0 : 0.0;
}
