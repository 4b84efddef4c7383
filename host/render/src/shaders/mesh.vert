// Makes each record a corner of a triangle.

LINEAR out vec2 v_at;
LINEAR out vec4 v_color;
flat out vec4 v_region;
// Whether it has an image, and whether that repeats.
flat out vec2 v_options;

void main() {
    fetch(gl_VertexID);
    v_at = b;
    v_color = tint();
    v_region = find_region(payload);
    v_options = vec2(tag >> 20 & 1u, tag >> 21 & 1u);
    emit(place(a));
}
