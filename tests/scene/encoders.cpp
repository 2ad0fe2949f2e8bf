#include "encoders.h"

#include <ImfRgbaFile.h>
#include <draco/compression/encode.h>
#include <draco/mesh/triangle_soup_mesh_builder.h>

GBytes *encode_draco_triangle(const float corners[9]) {
    const guint8 color[] = {255, 51, 0};
    draco::TriangleSoupMeshBuilder builder;
    builder.Start(1);
    int positions = builder.AddAttribute(draco::GeometryAttribute::POSITION, 3, draco::DT_FLOAT32);
    int colors = builder.AddAttribute(draco::GeometryAttribute::COLOR, 3, draco::DT_UINT8);
    builder.SetAttributeValuesForFace(positions, draco::FaceIndex(0), corners, corners + 3,
                                      corners + 6);
    builder.SetPerFaceAttributeValueForFace(colors, draco::FaceIndex(0), color);
    draco::EncoderBuffer buffer;
    draco::Encoder encoder;
    encoder.SetEncodingMethod(draco::MESH_SEQUENTIAL_ENCODING);
    g_assert_true(encoder.EncodeMeshToBuffer(*builder.Finalize(), &buffer).ok());
    return g_bytes_new(buffer.data(), buffer.size());
}

void write_exr(const char *path, int width, int height, const float rgb[3]) {
    Imf::Header header(width, height);
    header.compression() = Imf::DWAA_COMPRESSION;
    std::vector<Imf::Rgba> pixels(gsize(width) * height, Imf::Rgba(rgb[0], rgb[1], rgb[2]));
    Imf::RgbaOutputFile file(path, header, Imf::WRITE_RGB, 0);
    file.setFrameBuffer(pixels.data(), 1, width);
    file.writePixels(height);
}
