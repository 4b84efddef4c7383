// Adds a light to one pixel, less what its walls hide.

uniform highp usampler2D u_records;
out vec4 o_color;

const float BINS_PER_RADIAN = 512.0 / 6.2831853;
// A shadow's edge is blurred over at most this many bins to each side, which three texels always hold.
const float REACH = 8.0;

// The share of the source that is hidden from a point this far out.
float shadow(float away) {
    float bin = atan(v_at.y, v_at.x) * BINS_PER_RADIAN + 512.0;
    int first = int(bin) / 8 - 1;
    // Light soaks a little way into a wall, which shows its edge.
    float soak = 1.0 / max(v_shadow.x, 1e-4);
    vec4 walls[6], offsets[6], hidden[6];
    for (int group = 0; group < 3; group++) {
        int texel = int(v_shadow.y) + ((first + group) & 63);
        uvec4 words = texelFetch(u_records, ivec2(texel & 2047, texel >> 11), 0);
        walls[2 * group] = vec4(words & 0xffffu) * (2.0 / 65535.0);
        walls[2 * group + 1] = vec4(words >> 16) * (2.0 / 65535.0);
        offsets[2 * group] = float((first + group) * 8) - bin + vec4(0.5, 2.5, 4.5, 6.5);
        offsets[2 * group + 1] = offsets[2 * group] + 1.0;
    }
    vec4 sum = vec4(0.0), count = vec4(0.0);
    for (int four = 0; four < 6; four++) {
        hidden[four] = clamp((away - walls[four]) * soak, 0.0, 1.0);
        vec4 weight = hidden[four] * max(REACH - abs(offsets[four]), 0.0);
        sum += weight * walls[four];
        count += weight;
    }
    // The edge is sharp where it meets the wall, and widens behind it.
    float wall = max(dot(sum, vec4(1.0)) / max(dot(count, vec4(1.0)), 1e-6), 1e-4);
    float width = clamp(v_shadow.x * (away - wall) / (away * wall) * BINS_PER_RADIAN, 1.0, REACH);
    sum = count = vec4(0.0);
    for (int four = 0; four < 6; four++) {
        vec4 weight = max(width - abs(offsets[four]), 0.0);
        sum += weight * hidden[four];
        count += weight;
    }
    return dot(sum, vec4(1.0)) / dot(count, vec4(1.0));
}

void main() {
    float away = max(length(v_at), 1e-4);
    float left = max(1.0 - away * away, 0.0);
    float light = min(left * left * v_color.a, 1.0) * smoothstep(v_cone.z, v_cone.w, dot(v_at, v_cone.xy) / away);
    if (light > 0.0 && v_shadow.y >= 0.0) {
        light *= 1.0 - shadow(away);
    }
    o_color = vec4(v_color.rgb * light, 0.0);
}
