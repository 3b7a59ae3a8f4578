package racefort.cli.io;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * One value of a JSON file, which knows its line so that a complaint about it can name that.
 *
 * @param value a string, an integer, a list or map of these records, or else the value's token
 */
public record JsonValue(String file, int line, Object value) {

  /** The whole file's value. */
  public static JsonValue read(Path path, Console console) {
    String file = console.show(path);
    try (JsonParser parser = new JsonFactory().createParser(Files.readAllBytes(path))) {
      if (parser.nextToken() == null) {
        throw new RunFailure(file + ":1: the file is empty");
      }
      JsonValue whole = read(parser, file);
      if (parser.nextToken() != null) {
        throw read(parser, file).failure("there is more text after the end of the JSON");
      }
      return whole;
    } catch (JsonProcessingException e) {
      int line = e.getLocation() == null ? 1 : e.getLocation().getLineNr();
      String cause = e.getOriginalMessage().split(": | \\(start marker", 2)[0];
      throw new RunFailure(file + ":" + line + ": not valid JSON: " + cause);
    } catch (IOException e) {
      throw new RunFailure("cannot read " + file, e);
    }
  }

  private static JsonValue read(JsonParser parser, String file) throws IOException {
    int line = parser.currentTokenLocation().getLineNr();
    Object value =
        switch (parser.currentToken()) {
          case VALUE_STRING -> parser.getText();
          case VALUE_NUMBER_INT -> parser.getNumberValue();
          case START_ARRAY -> {
            List<JsonValue> items = new ArrayList<>();
            while (parser.nextToken() != JsonToken.END_ARRAY) {
              items.add(read(parser, file));
            }
            yield new Items(items);
          }
          case START_OBJECT -> {
            Map<String, JsonValue> members = new LinkedHashMap<>();
            for (String name; (name = parser.nextFieldName()) != null; ) {
              parser.nextToken();
              members.put(name, read(parser, file));
            }
            yield new Members(members);
          }
          default -> parser.currentToken();
        };
    return new JsonValue(file, line, value);
  }

  public boolean has(String name) {
    return as(Members.class, "an object").byName().containsKey(name);
  }

  public JsonValue get(String name) {
    JsonValue member = as(Members.class, "an object").byName().get(name);
    if (member == null) {
      throw failure("'" + name + "' is missing");
    }
    return member;
  }

  public List<JsonValue> items() {
    return as(Items.class, "an array").list();
  }

  public String text() {
    return as(String.class, "a string");
  }

  public List<String> texts() {
    List<String> texts = new ArrayList<>();
    for (JsonValue item : items()) {
      texts.add(item.text());
    }
    return texts;
  }

  public int integer() {
    return as(Integer.class, "an integer");
  }

  public RunFailure failure(String complaint) {
    return new RunFailure(file + ":" + line + ": " + complaint);
  }

  private <T> T as(Class<T> type, String description) {
    if (!type.isInstance(value)) {
      throw failure("expected " + description);
    }
    return type.cast(value);
  }

  private record Items(List<JsonValue> list) {}

  private record Members(Map<String, JsonValue> byName) {}
}
