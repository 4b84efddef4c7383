// Turns a light into the square that it reaches.

void main() {
    int index = fetch_quad();
    v_at = quad_corner() * 2.0 - 1.0;
    v_color = vec4(color.rgb * color.a, float(payload >> 16 & 255u) / 32.0);
    float half_spread = float(payload & 0xffffu) / 65536.0 * 3.14159265;
    vec2 fade = half_spread > 0.0 ? cos(vec2(1.0, 0.6) * half_spread) : vec2(-3.0, -2.0);
    v_cone = vec4(turned(c)[0], fade);
    v_shadow = vec2(max(b.y, 0.0) / b.x, d > 0u && d <= uint(index) ? 2 * (index - int(d)) : -1);
    emit(place(a + v_at * b.x));
}
