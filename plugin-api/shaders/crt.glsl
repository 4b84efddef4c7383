// An old television: a bulging tube, scanlines, stripes of phosphor and dark corners.

uniform float curve = 0.06;
uniform float scanlines = 0.35;
uniform float stripes = 0.15;
uniform float corners = 0.3;

void mainImage(out vec4 fragColor, in vec2 fragCoord) {
    vec2 centred = fragCoord / iResolution.xy * 2.0 - 1.0;
    centred *= 1.0 + curve * centred.yx * centred.yx;
    vec2 uv = centred * 0.5 + 0.5;
    vec3 color = texture(iChannel0, uv).rgb;

    // A line for each logical row, where there are pixels enough to show them.
    float pitch = max(iScale, 3.0);
    float gap = 0.5 + 0.5 * cos(uv.y * iResolution.y / pitch * 6.28318);
    color *= (1.0 - scanlines * gap) * (1.0 + 0.4 * scanlines);

    vec3 phosphor = vec3(equal(vec3(floor(mod(fragCoord.x, 3.0))), vec3(0.0, 1.0, 2.0)));
    color *= 1.0 + stripes * (phosphor * 1.5 - 0.5);
    color *= 1.0 - corners * 0.5 * dot(centred, centred);

    vec2 inside = clamp((1.0 - abs(centred)) * iResolution.xy * 0.5 + 0.5, 0.0, 1.0);
    fragColor = vec4(color * inside.x * inside.y, 1.0);
}
