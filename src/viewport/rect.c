#include "rect.h"

double lq_point_locate(LqPoint point, LqPoint a, LqPoint b) {
    double x = b.x - a.x, y = b.y - a.y, square = x * x + y * y;
    return square > 0 ? ((point.x - a.x) * x + (point.y - a.y) * y) / square : 0;
}

double lq_point_distance_to_segment(LqPoint point, LqPoint a, LqPoint b) {
    double t = lq_point_locate(point, a, b);
    return lq_point_distance(point, lq_point_lerp(a, b, CLAMP(t, 0, 1)));
}

LqRect lq_rect_fit(LqRect space, double aspect) {
    /* The long side follows the short one, since rounding it changes the shape less. */
    double width = floor(fmin(space.width, space.height * aspect));
    double height = floor(fmin(space.height, space.width / aspect));
    if (aspect >= 1)
        width = round(height * aspect);
    else
        height = round(width / aspect);
    width = fmax(width, 1);
    height = fmax(height, 1);
    return (LqRect){floor(space.x + (space.width - width) / 2),
                    floor(space.y + (space.height - height) / 2), width, height};
}

LqRect lq_rect_inset(LqRect rect, double x, double y) {
    return (LqRect){rect.x + x, rect.y + y, rect.width - 2 * x, rect.height - 2 * y};
}

gboolean lq_rect_contains(LqRect rect, LqPoint point) {
    return point.x >= rect.x && point.x < rect.x + rect.width && point.y >= rect.y &&
           point.y < rect.y + rect.height;
}
