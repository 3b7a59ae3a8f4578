package racefort.dataflow.library;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The models of routines whose source is out of sight. Each family is read on first use. */
public final class Library {
  private static final int LONGEST_BLAS_NAME = 7;

  private final Map<String, ModelFile> families = new ConcurrentHashMap<>();
  private final Map<String, Model> users;

  private Library(Map<String, Model> users) {
    this.users = users;
  }

  public static Library builtIn() {
    return new Library(Map.of());
  }

  /**
   * This library with a user's models, which replace any of the same name.
   *
   * @throws BadModelException if a line cannot be read
   */
  public Library with(String sourceName, String text) {
    Map<String, Model> extended = new HashMap<>(users);
    extended.putAll(new ModelFile(sourceName, text).parseAll());
    return new Library(extended);
  }

  /** The model of a routine with this lower-case name. */
  public @Nullable Model find(String name) {
    Model model = users.get(name);
    if (model != null) {
      return model;
    } else if (name.startsWith("omp_")) {
      return family("openmp").find(name);
    } else if (name.startsWith("mpi_")) {
      return family("mpi").find(name);
    } else if (name.contains("fftw")) {
      return family("fftw").find(name);
    }
    model = family("intrinsics").find(name);
    model = model != null ? model : linearAlgebra(name);
    return model != null ? model : family("libraries").find(name);
  }

  /** The model of an intrinsic; one that is not listed reads all its arguments. */
  public Model intrinsic(String name) {
    Model model = users.get(name);
    model = model != null ? model : family("intrinsics").find(name);
    return model != null ? model : new Model(name, List.of(), Set.of());
  }

  /** The model to use although the routine's source is in sight: a user's, or a standard one. */
  public @Nullable Model replacing(String name, int dummies) {
    Model model = users.get(name);
    if (model != null) {
      return model;
    }
    model = linearAlgebra(name);
    return model != null && model.has(Trait.STANDARD) && model.parameters().size() == dummies
        ? model
        : null;
  }

  /** A user's model. */
  public @Nullable Model supplied(String name) {
    return users.get(name);
  }

  private @Nullable Model linearAlgebra(String name) {
    boolean plausible =
        name.length() <= LONGEST_BLAS_NAME
            && name.indexOf('_') < 0
            && "sdczilx".indexOf(name.charAt(0)) >= 0;
    return plausible ? family("linear-algebra").find(name) : null;
  }

  private ModelFile family(String name) {
    ModelFile file = families.get(name);
    if (file == null) {
      file = ModelFile.builtIn(name);
      families.put(name, file);
    }
    return file;
  }
}
