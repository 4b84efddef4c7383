// Sways it as water or hot air does. Lengths are in logical pixels.
#pragma margin 4

uniform float strength = 1.5;
uniform float wavelength = 14.0;
// Waves a second.
uniform float speed = 0.7;
// Laid over it, by its opacity.
uniform vec4 tint = vec4(0.0);

void mainImage(out vec4 fragColor, in vec2 fragCoord) {
    const float TURN = 6.28318;
    vec2 waves = fragCoord / iScale / wavelength;
    float phase = iTime * speed;
    vec2 sway = vec2(sin((waves.y + phase) * TURN), 0.5 * sin((waves.x * 0.4 - phase) * TURN));
    fragColor = texture(iChannel0, (fragCoord + sway * strength * iScale) / iResolution.xy);
    fragColor.rgb = mix(fragColor.rgb, tint.rgb, tint.a);
}
