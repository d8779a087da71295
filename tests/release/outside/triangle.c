// Prints the colour of a pixel inside a triangle, by OpenGL.
#include <GL/osmesa.h>
#include <stdio.h>

int main(void) {
  static GLubyte frame[8][8][4];
  OSMesaContext context = OSMesaCreateContext(OSMESA_RGBA, NULL);
  if (!OSMesaMakeCurrent(context, frame, GL_UNSIGNED_BYTE, 8, 8)) return 1;
  glColor3ub(255, 0, 255);
  glBegin(GL_TRIANGLES);
  glVertex2f(-1, -1);
  glVertex2f(1, -1);
  glVertex2f(-1, 1);
  glEnd();
  glFinish();
  printf("%d %d %d\n", frame[1][1][0], frame[1][1][1], frame[1][1][2]);
  OSMesaDestroyContext(context);
  return 0;
}
