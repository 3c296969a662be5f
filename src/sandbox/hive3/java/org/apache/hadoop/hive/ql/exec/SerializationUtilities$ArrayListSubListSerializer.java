package org.apache.hadoop.hive.ql.exec;

import java.util.ArrayList;
import java.util.List;
import org.apache.hive.com.esotericsoftware.kryo.Kryo;
import org.apache.hive.com.esotericsoftware.kryo.Serializer;
import org.apache.hive.com.esotericsoftware.kryo.io.Input;
import org.apache.hive.com.esotericsoftware.kryo.io.Output;
import org.jspecify.annotations.NullMarked;

/** Shadows Hive 3's class of this name, which reads a field that Java 9 removed. A sublist travels as a copy. */
@NullMarked
final class SerializationUtilities$ArrayListSubListSerializer extends Serializer<List<?>> {
    @Override
    public void write(Kryo kryo, Output output, List<?> list) {
        kryo.writeObject(output, new ArrayList<>(list));
    }

    @Override
    public List<?> read(Kryo kryo, Input input, Class<List<?>> type) {
        kryo.reference(new Object());
        return kryo.readObject(input, ArrayList.class);
    }
}
