package forager.ui.catalog;

import static forager.ui.common.Controls.copy;
import static forager.ui.common.Controls.menuItem;

import forager.core.data.Column;
import forager.core.sql.TableName;
import forager.engine.Catalog;
import forager.engine.Partition;
import forager.feature.catalog.GeneratedSql;
import forager.ui.common.Navigator;
import forager.ui.common.TableSection;
import forager.ui.tabs.TabKey;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.scene.control.Menu;
import javafx.scene.control.MenuItem;
import javafx.scene.control.SeparatorMenuItem;

/** What can be done with one line of the tree. */
record CatalogActions(CatalogNode line, Navigator open) {
    /** For a click or Enter. Returns false for a line that only holds others. */
    boolean openLine() {
        CatalogItem item = line.getValue();
        if (item instanceof CatalogItem.TableEntry table) {
            open.table(table.entry().name());
        } else if (item instanceof CatalogItem.ColumnEntry column) {
            open.table(column.table(), TableSection.COLUMNS);
        } else if (item instanceof CatalogItem.PartitionEntry partition) {
            open.partition(partition.table(), partition.partition());
        } else if (item instanceof CatalogItem.Problem && line.getParent() instanceof CatalogNode parent) {
            if (parent.getValue() instanceof CatalogItem.Server) {
                open.databases("");
            } else {
                parent.fetch();
            }
        } else {
            return false;
        }
        return true;
    }

    /** The screen that stands for it, as a tab's words. */
    TabKey key() {
        CatalogItem item = line.getValue();
        Optional<TableName> table = item instanceof CatalogItem.TableEntry entry
                ? Optional.of(entry.entry().name())
                : item instanceof CatalogItem.ColumnEntry column ? Optional.of(column.table()) : Optional.empty();
        return new TabKey(
                line.model.connection.warehouse().name(),
                table.map(name -> List.of("table", name.database(), name.table()))
                        .orElse(List.of("databases")));
    }

    Optional<String> name() {
        return line.model.nameOf(line.getValue());
    }

    List<MenuItem> menu() {
        List<MenuItem> items = new ArrayList<>(ownItems());
        name().ifPresent(name -> {
            boolean several = line.getValue() instanceof CatalogItem.Columns;
            items.addAll(List.of(
                    new SeparatorMenuItem(),
                    menuItem(
                            several
                                    ? "Copy the names"
                                    : line.getValue() instanceof CatalogItem.PartitionEntry
                                            ? "Copy as a condition"
                                            : "Copy the name",
                            () -> copy(name)),
                    menuItem("Insert into the editor", () -> open.insert(name))));
        });
        if (!line.isLeaf()) {
            items.add(menuItem(
                    "Refresh", line.getValue() instanceof CatalogItem.Server ? line.model::reconnect : line::fetch));
        }
        return items;
    }

    private List<MenuItem> ownItems() {
        CatalogItem item = line.getValue();
        GeneratedSql sql = line.model.sql();
        if (item instanceof CatalogItem.Server) {
            return serverItems();
        }
        if (item instanceof CatalogItem.Database) {
            return List.of(
                    menuItem("Show its tables", () -> open.databases(item.text())),
                    menuItem("New query in it", () -> open.query(sql.use(item.text()))));
        }
        if (item instanceof CatalogItem.TableEntry table) {
            return tableItems(table.entry(), sql);
        }
        if (item instanceof CatalogItem.Columns group) {
            return List.of(
                    menuItem("Show the columns", () -> open.table(group.table().name(), TableSection.COLUMNS)),
                    generate(query("SELECT each column", sql.columns(group.table()))));
        }
        if (item instanceof CatalogItem.Partitions group) {
            return List.of(menuItem(
                    "Show the partitions", () -> open.table(group.table().name(), TableSection.PARTITIONS)));
        }
        if (item instanceof CatalogItem.ColumnEntry entry) {
            MenuItem explore = menuItem("Explore", () -> open.explore(entry.table(), entry.text()));
            Menu generate = generate(
                    query("Most common values", sql.commonValues(entry.table(), entry.column())),
                    query("Counts, min and max", sql.summary(entry.table(), entry.column())));
            Stream.of(explore, generate)
                    .forEach(each -> each.setDisable(entry.column().kind() == Column.Kind.NESTED
                            || entry.column().kind() == Column.Kind.BINARY));
            return List.of(explore, generate);
        }
        if (item instanceof CatalogItem.PartitionEntry entry) {
            return List.of(
                    menuItem("Explore", () -> open.explore(entry.table(), entry.partition())),
                    menuItem("First rows", () -> open.partition(entry.table(), entry.partition())),
                    generate(
                            query("SELECT its rows", sql.rows(entry.table(), entry.partition())),
                            query("Count its rows", sql.count(entry.table(), entry.partition()))));
        }
        return item instanceof CatalogItem.Problem
                ? List.of(menuItem("Copy the message", () -> copy(item.text())))
                : List.of();
    }

    private List<MenuItem> serverItems() {
        List<MenuItem> items = new ArrayList<>(List.of(
                menuItem("Show its databases", () -> open.databases("")),
                menuItem("New query", () -> open.query("")),
                menuItem("Add data", () -> open.addData(List.of()))));
        if (line.model.connection.saved().isPresent()) {
            items.addAll(List.of(
                    new SeparatorMenuItem(),
                    menuItem("Edit the connection…", open::editConnection),
                    menuItem("Delete the connection…", open::deleteConnection)));
        }
        return items;
    }

    private List<MenuItem> tableItems(Catalog.Entry entry, GeneratedSql sql) {
        TableName name = entry.name();
        CatalogViewModel model = line.model;
        List<MenuItem> items = new ArrayList<>();
        Stream.of(TableSection.EXPLORE, TableSection.ROWS, TableSection.COLUMNS, TableSection.PROFILE)
                .forEach(section -> items.add(menuItem(section.title(), () -> open.table(name, section))));
        MenuItem insert = menuItem("INSERT", () -> model.withTable(name, table -> open.query(sql.insert(table))));
        insert.setVisible(!entry.view());
        items.addAll(List.of(
                generate(
                        query("SELECT *", sql.rows(name)),
                        menuItem(
                                "SELECT each column",
                                () -> model.withTable(name, table -> open.query(sql.columns(table)))),
                        query("Count the rows", sql.count(name, Partition.WHOLE)),
                        insert,
                        menuItem("CREATE", () -> model.withDefinition(name, open::query))),
                new SeparatorMenuItem(),
                menuItem("Downsample", () -> open.downsample(name)),
                menuItem("Steps", () -> open.steps(name)),
                menuItem("Train a model", () -> open.train(name))));
        return items;
    }

    private MenuItem query(String title, String text) {
        return menuItem(title, () -> open.query(text));
    }

    private static Menu generate(MenuItem... statements) {
        return new Menu("Generate SQL", null, statements);
    }
}
