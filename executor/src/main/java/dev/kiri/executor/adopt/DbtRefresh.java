package dev.kiri.executor.adopt;

import dev.kiri.contracts.Asset;
import dev.kiri.contracts.Column;
import dev.kiri.contracts.Description;
import dev.kiri.contracts.Pii;
import dev.kiri.contracts.Stated;
import dev.kiri.contracts.Structure;
import dev.kiri.contracts.Tag;
import dev.kiri.contracts.config.PiiMarks;
import dev.kiri.contracts.dbt.DbtManifest;
import dev.kiri.contracts.editing.AssetEdit;
import dev.kiri.contracts.editing.ContractEdit;
import dev.kiri.contracts.naming.DottedPath;
import dev.kiri.contracts.naming.Names;
import dev.kiri.planner.live.Dialect;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The edits that make a contract say what dbt states. What dbt is silent on stays. */
final class DbtRefresh {
  private final Asset contract;
  private final Dialect dialect;
  private final PiiMarks marks;
  private final List<AssetEdit> edits = new ArrayList<>();

  private DbtRefresh(Asset contract, Dialect dialect, PiiMarks marks) {
    this.contract = contract;
    this.dialect = dialect;
    this.marks = marks;
  }

  /** An asset does not show all that its file says, so some of the edits may change nothing. */
  static List<AssetEdit> of(Asset contract, DbtStatement dbt, Dialect dialect, PiiMarks marks) {
    DbtRefresh refresh = new DbtRefresh(contract, dialect, marks);
    refresh.columns(dbt);
    refresh.table(dbt);
    return refresh.edits;
  }

  private void table(DbtStatement dbt) {
    describe(null, List.of(), contract.description(), dbt.description());
    Stated owner = dbt.owner();
    if (owner != null && !says(contract.owner(), owner)) {
      add(new ContractEdit.SetProperty(null, "kiri.owner", owner.value()));
    }
    Stated classification = dbt.classification();
    boolean inherited = contract.columns().stream()
        .filter(column -> column.classification() == null || column.classificationInherited())
        .allMatch(column -> says(column.classification(), classification));
    if (classification != null && !(inherited && says(contract.classification(), classification))) {
      add(new ContractEdit.SetClass(null, classification.value()));
    }
    boolean inColumns = Stream.concat(contract.columns().stream(), dbt.columns().stream())
        .anyMatch(column -> column.pii() != null);
    if (dbt.deniesPii() && contract.pii() != null && !inColumns) {
      add(new ContractEdit.SetPii(null, null));
    }
    addPii(null, contract.pii(), dbt.pii());
    addTags(null, contract.tags(), dbt.tags(), inColumns || contract.pii() != null);
  }

  private void columns(DbtStatement dbt) {
    Map<String, Column> listed = contract.columns().stream()
        .collect(Collectors.toMap(column -> Names.fold(column.name()), column -> column));
    String previous = null;
    for (int index = 0; index < dbt.columns().size(); index++) {
      Column stated = dbt.columns().get(index);
      Structure.Member member = dbt.structure().columns().get(index);
      Column present = listed.get(Names.fold(stated.name()));
      if (present == null) {
        add(new ContractEdit.AddColumn(stated, member, previous));
      } else {
        column(present, stated, member);
      }
      if (dbt.withoutPii().contains(stated.name())) {
        ContractEdit denial = new ContractEdit.SetProperty(stated.name(), "pii", "false");
        if (present != null && present.pii() != null) {
          add(new ContractEdit.SetPii(stated.name(), null), denial);
        } else {
          add(denial);
        }
      }
      previous = stated.name();
    }
  }

  private void column(Column present, Column stated, Structure.Member member) {
    String name = present.name();
    if (!member.type().isEmpty() && !isSameType(present.physicalType(), member.type())) {
      add(new ContractEdit.SetType(name, member.type()));
    }
    describe(name, List.of(), present.description(), stated.description());
    describeFields(present, List.of(), member);
    Stated classification = stated.classification();
    if (classification != null && !says(present.classification(), classification)) {
      add(new ContractEdit.SetClass(name, classification.value()));
    }
    addPii(name, present.pii(), stated.pii());
    addTags(name, present.tags(), stated.tags(), present.pii() != null);
  }

  /** A contract that dbt did not give keeps its own word for a type, such as the catalog's. */
  private boolean isSameType(@Nullable String present, String stated) {
    boolean fromDbt = contract.contractId() != null
        && DbtManifest.packageOf(contract.contractId().value()).isPresent();
    return present != null
        && (present.equalsIgnoreCase(stated) || !(fromDbt || dialect.typesDiffer(stated, present)));
  }

  private void describeFields(Column present, List<String> parent, Structure.Member member) {
    for (Structure.Member field : member.members()) {
      List<String> path =
          Stream.concat(parent.stream(), Stream.of(field.name())).toList();
      if (!field.comment().isEmpty()) {
        Optional<String> known = present.fieldDescriptions().keySet().stream()
            .filter(other -> withoutArrays(DottedPath.split(other)).equals(withoutArrays(path)))
            .findFirst();
        describe(
            present.name(),
            known.map(DottedPath::split).orElse(path),
            known.map(present.fieldDescriptions()::get).orElse(null),
            new Description(field.comment(), new TreeMap<>(), 0));
      }
      describeFields(present, path, field);
    }
  }

  private static List<String> withoutArrays(List<String> path) {
    return path.stream()
        .map(Names::fold)
        .filter(step -> !step.equals("element"))
        .toList();
  }

  private void describe(
      @Nullable String column,
      List<String> field,
      @Nullable Description present,
      @Nullable Description stated) {
    if (stated != null && (present == null || !present.text().equals(stated.text()))) {
      add(new ContractEdit.SetDescription(
          column,
          field,
          present == null ? stated : new Description(stated.text(), present.translations(), 0)));
    }
  }

  private void addPii(@Nullable String column, @Nullable Pii present, @Nullable Pii stated) {
    if (stated == null) {
      return;
    }
    SortedSet<String> categories = new TreeSet<>(stated.categories());
    if (present == null) {
      add(new ContractEdit.SetPii(column, stated));
    } else if (!present.categories().containsAll(categories)) {
      categories.addAll(present.categories());
      add(new ContractEdit.SetPii(
          column, new Pii(List.copyOf(categories), present.directIdentifier(), 0)));
    }
  }

  private void addTags(
      @Nullable String column, List<Tag> present, List<Tag> stated, boolean holdsPii) {
    for (Tag tag : stated) {
      Optional<Tag> same = present.stream()
          .filter(other -> dialect.legalTagKey(other.key()).equals(dialect.legalTagKey(tag.key())))
          .findFirst();
      boolean said = same.isPresent()
          && (tag.value().isEmpty() || tag.value().equals(same.get().value()));
      // A contract drops such a tag as it is read, so it would be set again on every run.
      boolean overruled = holdsPii && marks.denies(tag.key(), tag.value());
      if (!said && !overruled) {
        add(new ContractEdit.SetTag(column, same.orElse(tag).key(), tag.value()));
      }
    }
  }

  /** Each call stands alone, so that one which is held back does not hold back the rest. */
  private void add(ContractEdit... together) {
    edits.add(new AssetEdit(contract.header(), together));
  }

  private static boolean says(@Nullable Stated present, @Nullable Stated stated) {
    return present != null && stated != null && present.value().equals(stated.value());
  }
}
