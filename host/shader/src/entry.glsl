void main() {
    iResolution = vec3(jj_size(0).xy, 1.0);
    iScale = jj_size(0).z;
    iTime = jj_value(0).x;
    iFrame = int(iTime * 60.0 + 0.5);
    iMouse = jj_value(1);
    iChannelResolution = vec3[4](iResolution, jj_size(1), jj_size(2), jj_size(3));
    // settings
    vec4 jj_color = vec4(0.0, 0.0, 0.0, 1.0);
    mainImage(jj_color, jj_position());
    jj_output(jj_color);
}
