package forager.ui.catalog;

import forager.core.data.Column;
import forager.core.sql.TableName;
import forager.engine.Catalog;
import forager.engine.Partition;
import forager.engine.Table;

/** What a line of the tree stands for. */
sealed interface CatalogItem {
    String text();

    record Server(String text) implements CatalogItem {}

    record Database(String text) implements CatalogItem {}

    record TableEntry(Catalog.Entry entry) implements CatalogItem {
        @Override
        public String text() {
            return entry.name().table();
        }
    }

    record Columns(Table table) implements CatalogItem {
        @Override
        public String text() {
            return "columns";
        }
    }

    record Partitions(Table table) implements CatalogItem {
        @Override
        public String text() {
            return "partitions";
        }
    }

    record ColumnEntry(TableName table, Column column) implements CatalogItem {
        @Override
        public String text() {
            return column.name();
        }
    }

    record PartitionEntry(TableName table, Partition partition) implements CatalogItem {
        @Override
        public String text() {
            return partition.toString();
        }
    }

    /** Stands in for children that are loading or absent. */
    record Note(String text) implements CatalogItem {}

    /** Stands in for children that could not be listed. */
    record Problem(String text) implements CatalogItem {}
}
