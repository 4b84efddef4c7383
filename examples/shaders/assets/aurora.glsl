// Curtains of light in a night sky.

uniform float height = 0.5;

void mainImage(out vec4 fragColor, in vec2 fragCoord) {
    vec2 uv = fragCoord / iResolution.xy;
    vec3 sky = mix(vec3(0.05, 0.08, 0.16), vec3(0.01, 0.01, 0.06), uv.y);
    for (float curtain = 1.0; curtain <= 3.0; curtain++) {
        float hem = height + 0.1 * sin(uv.x * 3.0 * curtain + iTime * 0.4 + curtain * 2.0);
        float above = uv.y - hem;
        float glow = smoothstep(-0.03, 0.0, above) * exp(-9.0 * max(above, 0.0));
        sky += glow * 0.3 * vec3(0.3 * (curtain - 1.0), 1.2 - 0.3 * curtain, 0.3 * curtain);
    }
    // A further image repeats, here as a frieze along the bottom.
    vec4 frieze = texture(iChannel1, fragCoord / iChannelResolution[1].xy);
    fragColor = vec4(mix(sky, frieze.rgb, fragCoord.y < 10.0 ? frieze.a * 0.5 : 0.0), 1.0);
}
