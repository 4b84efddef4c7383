// Draws a line of `color` round it, `width` of its own pixels wide, up to 4.
#pragma margin 4

uniform vec4 color = vec4(1.0);
uniform float width = 1.0;

float opacity(vec2 at) {
    return texture(iChannel0, at / iResolution.xy).a;
}

void mainImage(out vec4 fragColor, in vec2 fragCoord) {
    vec4 own = texture(iChannel0, fragCoord / iResolution.xy);
    // A line of one pixel leaves the corners open, as a pixel artist's does.
    float slant = width > 1.0 ? 0.7071 * width : 0.0;
    vec2 straight = vec2(width, 0.0);
    vec2 diagonal = vec2(slant);
    float near = 0.0;
    for (int quarter = 0; quarter < 4; quarter++) {
        near = max(near, max(opacity(fragCoord + straight), opacity(fragCoord + diagonal)));
        straight = vec2(-straight.y, straight.x);
        diagonal = vec2(-diagonal.y, diagonal.x);
    }
    float line = near * color.a * (1.0 - own.a);
    float both = own.a + line;
    fragColor = vec4((own.rgb * own.a + color.rgb * line) / max(both, 0.0001), both);
}
