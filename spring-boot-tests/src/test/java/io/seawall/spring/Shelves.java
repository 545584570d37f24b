package io.seawall.spring;

import java.util.List;
import java.util.Map;
import org.apache.ibatis.annotations.Many;
import org.apache.ibatis.annotations.Mapper;
import org.apache.ibatis.annotations.Result;
import org.apache.ibatis.annotations.Results;
import org.apache.ibatis.annotations.Select;
import org.springframework.cache.annotation.Cacheable;

@Mapper
interface Shelves {
  @Select("select id from author where id = #{id}")
  @Results({
    @Result(property = "id", column = "id"),
    @Result(
        property = "books",
        column = "id",
        many = @Many(select = "books", fetchType = org.apache.ibatis.mapping.FetchType.LAZY))
  })
  Library.Shelf shelf(long id);

  @Select("select id from book where author_id = #{id} order by id")
  List<Long> books(long id);

  @Cacheable(cacheNames = "rows", key = "#id")
  @Select("select id, name from author where id = #{id}")
  List<Map<String, Object>> rows(long id);
}
