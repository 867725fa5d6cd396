package dev.kiri.cli.io;

/** Colours text, or leaves it alone where colour is off. */
public record Palette(boolean enabled) {
  public String red(String text) {
    return paint("31", text);
  }

  public String green(String text) {
    return paint("32", text);
  }

  public String yellow(String text) {
    return paint("33", text);
  }

  public String bold(String text) {
    return paint("1", text);
  }

  private String paint(String code, String text) {
    return enabled ? "\033[" + code + "m" + text + "\033[0m" : text;
  }
}
